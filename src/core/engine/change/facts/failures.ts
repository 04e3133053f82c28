import * as z from "zod";
import { numeric } from "../../../lib/fields.ts";
import { commandFields, groupFields, notIsolated, testStatus } from "../test-groups.ts";

export const failures = z.lazy(() =>
  z
    .strictObject({
      tests: z.array(z.strictObject({ base: testStatus, today: testStatus, ...groupFields })).default([]),
      commands: z
        .array(
          z.strictObject({
            ...commandFields,
            base_exit_code: numeric(z.int()).optional(),
            stopped_early: z
              .string()
              .optional()
              .describe("Why a failure may have kept later tests from running."),
          }),
        )
        .describe("Today's test commands."),
      not_isolated: notIsolated,
      replaced_packages: z
        .array(z.string())
        .optional()
        .describe("The files by which the change replaces or removes a package that the base's run shares."),
    })
    .describe("How the tests that fail now fared at the base."),
);
