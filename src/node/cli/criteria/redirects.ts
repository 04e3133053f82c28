import { singleChecks } from "../../../core/engine/check.ts";
import { PATH_FIELDS } from "../../../core/engine/criteria/read-check.ts";
import type { JsonObject } from "../../../core/lib/json.ts";
import type { Config } from "./config.ts";
import { readEarly } from "./read-early.ts";
import type { Source } from "./source.ts";
import type { SourcedCriterion } from "./written.ts";

/**
 * Whether an added evidence key would replace one that the source's criteria read now. A sentence finds its
 * key by name, so a file added as "README" could stand in for the real "README.md".
 */
export function shadowsEvidence({ criteria, config }: Source, added: Config): boolean {
  const [before, more] = [standIns(config), standIns(added)];
  return criteria.some((written) => {
    const [was, is] = [keysRead(written, before), keysRead(written, { ...before, ...more })];
    const stillReadsAll = was.length > 0 && was.every((key) => is.includes(key));
    return !stillReadsAll && is.some((key) => Object.hasOwn(more, key));
  });
}

/** Evidence with the right keys, since nothing has been run yet. */
function standIns({ evidence, run = {}, files, outputs }: Config): JsonObject {
  return Object.fromEntries([
    ...Object.entries(evidence ?? {}),
    ...Object.entries(run).map(([key, command]) => [key, { command, exit_code: 0, output: "" }]),
    ...Object.keys({ ...files, ...outputs }).map((key) => [key, ""]),
  ]);
}

function keysRead(written: SourcedCriterion, evidence: JsonObject): string[] {
  const check = readEarly(written, evidence);
  const checks: Partial<Record<string, unknown>>[] = check ? singleChecks(check) : [];
  const paths = checks.flatMap((single) => PATH_FIELDS.flatMap((field) => single[field] ?? [])).map(String);
  const leadsInto = (path: string, key: string): boolean =>
    path.startsWith("$")
      ? path.includes(key)
      : path.startsWith(key) && /^(?:$|[.[])/.test(path.slice(key.length));
  return Object.keys(evidence).filter((key) => paths.some((path) => leadsInto(path, key)));
}
