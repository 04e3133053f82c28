import type { JsonObject } from "../../../core/lib/json.ts";
import type { ShellResult } from "../../system/shell.ts";
import type { Job } from "../check/job.ts";
import { mayBeTied } from "../criteria/in-spec.ts";
import { CONFIG_NAME } from "../criteria/locate.ts";
import { manualWords } from "../criteria/written.ts";
import { RUN_KINDS, standIns, type WantedKey, wantsOf } from "../evidence/wants.ts";
import { exitsWith0, succeeds } from "../init/criteria.ts";
import { readOutput } from "../init/read-output.ts";
import { type Diagnosis, problem } from "./diagnosis.ts";

/**
 * Reports each criterion that needs a command's result which no configured command gives, so that it can
 * never be met. A missing file is not reported, since writing it may be the task. `ran` has each command's
 * trial run.
 */
export function examineEvidence(
  { criteria, wanted }: Job,
  ran: ReadonlyMap<string, ShellResult>,
): Diagnosis[] {
  const evidence: JsonObject = standIns(wanted);
  let sawAllOutput = true;
  for (const [key, origin] of wanted.origins) {
    const run = origin.kind === "run" ? ran.get(origin.line) : undefined;
    if (run) evidence[key] = { ...(evidence[key] as JsonObject), output: run.output };
    // Trials don't read report files, and a failed command may stop early. Either may hide the evidence.
    if (origin.kind === "output" || (origin.kind === "run" && run?.exitCode !== 0)) sawAllOutput = false;
  }
  const isLacked = ({ type, isFound }: WantedKey): boolean =>
    !isFound && RUN_KINDS.includes(type) && (sawAllOutput || type === "exit_code");
  const faultOfReport = ({ type, path }: WantedKey): string | undefined => {
    const origin = wanted.origins.get(path);
    if (!sawAllOutput || type !== "tests_pass" || origin?.kind !== "run") return undefined;
    const run = ran.get(origin.line);
    return run && whyNoTestsPass(origin.line, run);
  };
  return criteria.flatMap((written) => {
    const { criterion, inSpec } = written;
    if (manualWords(written) !== undefined || (mayBeTied(written) && !inSpec?.spec.isCheckList)) return [];
    const wants = wantsOf(criterion, { evidence, roles: wanted.roles, change: {} }) ?? [];
    const [fault, ...others] = wants.map(faultOfReport);
    if (fault && others.every(Boolean))
      return problem(`${JSON.stringify(criterion)} can't be met, since ${fault}`);
    if (wants.length === 0 || !wants.every(isLacked)) return [];
    return problem(
      `${JSON.stringify(criterion)} can't be met, since no command gives its evidence. Add one to "run" in ${CONFIG_NAME}, or its report to "outputs".`,
    );
  });
}

function whyNoTestsPass(command: string, run: ShellResult): string | undefined {
  const { isReport, fault } = readOutput(run);
  if (!isReport)
    return `\`${command}\` prints no test report that nodcheck reads. Ask for ${JSON.stringify(succeeds(command))} in its place, or add its report to "outputs".`;
  return (
    fault &&
    `the output of \`${command}\` ${fault}. If that is as it should be, ask for ${JSON.stringify(exitsWith0(command))} in its place.`
  );
}
