import { editJson } from "../../hosts/json-settings.ts";
import { Failure } from "../../system/failure.ts";
import { readText, writeText } from "../../system/files.ts";
import { CONFIG_NAME } from "../criteria/locate.ts";
import { readSource } from "../criteria/source.ts";
import { NO_NEW_FAILURES, succeeds } from "./criteria.ts";

/**
 * Applies --allow-failing to an existing nodcheck.json, since `init` suggests it only after writing the file.
 */
export async function allowFailing(): Promise<string> {
  const { criteria: written, run = {} } = (await readSource(CONFIG_NAME)).config;
  const criteria = Array.isArray(written) ? written : [];
  const aboutTests: unknown[] = Object.entries(run).flatMap(([key, command]) =>
    /tests?$/.test(key) ? succeeds(command) : [],
  );
  const allowing = [...new Set(criteria.map((it) => (aboutTests.includes(it) ? NO_NEW_FAILURES : it)))];
  if (!allowing.includes(NO_NEW_FAILURES)) {
    throw new Failure(
      `${CONFIG_NAME} was left as it is. Put "${NO_NEW_FAILURES}" in place of its criterion about tests.`,
    );
  }
  writeText(
    CONFIG_NAME,
    editJson(readText(CONFIG_NAME), CONFIG_NAME, (config) => Object.assign(config, { criteria: allowing })),
  );
  return `${CONFIG_NAME} now asks for "${NO_NEW_FAILURES}".`;
}
