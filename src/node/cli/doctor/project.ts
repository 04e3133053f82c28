import { accessSync, constants, existsSync, mkdirSync } from "node:fs";
import { SECOND } from "../../../core/lib/time.ts";
import { findBase } from "../../repository/git/base.ts";
import { openRepository } from "../../repository/git/repository.ts";
import { asFailure, explain } from "../../system/failure.ts";
import { stateFolder } from "../../system/folders.ts";
import type { ShellResult } from "../../system/shell.ts";
import { changeChecksIn } from "../change/needs.ts";
import { DEFAULT_TIMEOUT_SECONDS, type Job } from "../check/job.ts";
import { jobFrom } from "../check/job-from.ts";
import { lintJob } from "../check/lint.ts";
import { CONFIG_NAME } from "../criteria/locate.ts";
import { readSource } from "../criteria/source.ts";
import { ORIGINAL_CHECKS } from "../init/criteria.ts";
import { stopSecondsFor } from "../init/install.ts";
import { describeLeak, describeTrial, tryCommands } from "../init/trial.ts";
import { withNamedFiles } from "../specs/with-named-files.ts";
import { type Diagnosis, ok, problem, warning } from "./diagnosis.ts";
import { examineEvidence } from "./evidence.ts";
import type { Limits } from "./hooks.ts";

const USUAL_LIMITS = { command: DEFAULT_TIMEOUT_SECONDS, stop: DEFAULT_TIMEOUT_SECONDS };

/** The state folder, the nodcheck.json in the working folder, its repository and its commands. */
export async function examineProject(
  skipsTrial: boolean,
  adviceIfNone = "Run `nodcheck init`.",
): Promise<{ diagnoses: Diagnosis[]; limits: Limits }> {
  const diagnoses = examineState();
  let limits = USUAL_LIMITS;
  if (!existsSync(CONFIG_NAME)) {
    return {
      diagnoses: [...diagnoses, problem(`There is no ${CONFIG_NAME} here. ${adviceIfNone}`)],
      limits,
    };
  }
  try {
    const source = await readSource(CONFIG_NAME);
    const job = await withNamedFiles(jobFrom(source));
    limits = { command: job.wanted.timeoutMs / SECOND, stop: stopSecondsFor(source) };
    diagnoses.push(...examineCriteria(job), ...(await examineRepository(job)));
    if (!skipsTrial) diagnoses.push(...(await examineCommands(job)));
  } catch (error) {
    diagnoses.push(problem(explain(asFailure(error))));
  }
  return { diagnoses, limits };
}

function examineState(): Diagnosis[] {
  try {
    mkdirSync(stateFolder(), { recursive: true, mode: 0o700 });
    accessSync(stateFolder(), constants.W_OK);
    return [];
  } catch {
    return [
      problem(
        `${stateFolder()} can't be written, so the hook can keep no base. Set XDG_STATE_HOME to a folder that can.`,
      ),
    ];
  }
}

function examineCriteria(job: Job): Diagnosis[] {
  const items = lintJob(job);
  const unreadable = items.filter(({ parsed }) => !parsed);
  if (unreadable.length === 0)
    return [
      ok(
        `${CONFIG_NAME} has ${items.length === 1 ? "1 criterion" : `${items.length} criteria`}, and each can be read.`,
      ),
    ];
  return unreadable.map(({ criterion, next }) => problem(`"${criterion}" can't be read. ${next}`));
}

async function examineRepository(job: Job): Promise<Diagnosis[]> {
  const repository = await openRepository(".");
  const base = "noBase" in repository ? repository : await findBase(repository, job.config.base);
  if (!("noBase" in base))
    return [ok(`Outside a hook, the change is compared with ${base.name}.`), ...examineGuard(job)];
  const advice = `${base.message} Run: ${base.mend}`;
  return [
    changeChecksIn(job).length > 0
      ? problem(advice)
      : warning(`The hook will check after every turn. ${advice}`),
  ];
}

/** Criteria can all be sound and still let through what the user takes the hook to stop. */
function examineGuard(job: Job): Diagnosis[] {
  if (Object.keys(job.config.run ?? {}).length === 0) {
    return [
      warning(
        `${CONFIG_NAME} runs no command, so a change that breaks your tests passes. \`nodcheck init --test COMMAND\` writes one that does.`,
      ),
    ];
  }
  if (changeChecksIn(job).some(({ type }) => type === "original_checks")) return [];
  return [warning(`A test that is edited to fit wrong code passes. Add "${ORIGINAL_CHECKS}" to "criteria".`)];
}

async function examineCommands(job: Job): Promise<Diagnosis[]> {
  const { config, wanted } = job;
  const commands = new Set([...Object.values(config.run ?? {}), ...Object.values(config.hook?.run ?? {})]);
  const slots = [...commands].map((command) => ({ candidates: [{ command }] }));
  const trustIsolation = config.trust_isolation || changeChecksIn(job).length === 0;
  const ran = new Map<string, ShellResult>();
  const trials = await tryCommands(slots, {
    keep: config.keep,
    timeoutMs: wanted.timeoutMs,
    trustIsolation,
    onRun: (command, run) => ran.set(command, run),
  });
  const diagnoses = trials.map((trial) => {
    if (trial.outcome === "left_out") return problem(`\`${trial.command}\` can't be used: ${trial.reason}.`);
    const leak = describeLeak(trial);
    return leak ? problem(leak) : (trial.outcome === "failed" ? warning : ok)(describeTrial(trial));
  });
  return [...diagnoses, ...examineEvidence(job, ran)];
}
