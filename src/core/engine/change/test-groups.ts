import * as z from "zod";
import { numeric } from "../../lib/fields.ts";

const TEST_STATUSES = ["passed", "failed", "skipped", "not_loaded", "absent"] as const;
export type TestStatus = (typeof TEST_STATUSES)[number];

export const count = z.lazy(() => numeric(z.int().min(0)));
export const testStatus = z.lazy(() => z.enum(TEST_STATUSES));
export const toDisclose = z.lazy(() =>
  z.array(z.string()).optional().describe("The changed files to disclose."),
);
export const notIsolated = z.lazy(() =>
  z.string().optional().describe("Why a run in a copy may have used the real tree's code."),
);

export const listedTest = z.lazy(() =>
  z.strictObject({
    file: z.string().optional(),
    line: count.optional(),
    name: z.string().optional().describe("Absent for an error outside any test."),
    message: z.string().optional(),
    disclose: toDisclose,
  }),
);
export type ListedTest = z.output<typeof listedTest>;

/**
 * The fields of a group of tests that all ended alike in each run. Every test is counted and a few are listed,
 * so the facts stay small however many tests a project has.
 */
export const groupFields = {
  count,
  listed: z.lazy(() => z.array(listedTest).default([])),
  only_in_copies: z.lazy(() =>
    z.boolean().optional().describe("They fail in a copy of the work tree as they don't in the tree itself."),
  ),
  disclose: toDisclose,
};
export type TestGroup = z.output<z.ZodObject<typeof groupFields>>;

export const commandFields = {
  command: z.string(),
  exit_code: z.lazy(() => numeric(z.int())),
  failures: z.lazy(() =>
    count.optional().describe("How many failures it named. Absent if it names no tests."),
  ),
  message: z.lazy(() => z.string().optional().describe("The end of its output, if it failed.")),
};
export type CommandFact = z.output<z.ZodObject<typeof commandFields>> & { stopped_early?: string };

export function isFailing(status: TestStatus | undefined): boolean {
  return status === "failed" || status === "not_loaded";
}

/** Whether a command failed without naming a failing test, or may have stopped before all its tests ran. */
export function isUnexplained({ exit_code, failures, stopped_early }: CommandFact): boolean {
  return exit_code !== 0 && (!failures || stopped_early !== undefined);
}

export function total(groups: readonly TestGroup[]): number {
  return groups.reduce((sum, group) => sum + group.count, 0);
}

/** Whether a test's file and name contain `wanted`, treating separators such as `::`, `>` and `.` alike. */
export function hasName({ file = "", name = "" }: ListedTest, wanted: string): boolean {
  const spaced = (words: string): string => words.replace(/\s*(?:::|[>›./#])\s*|\s+/g, " ");
  return spaced(`${file} ${name}`).includes(spaced(wanted));
}
