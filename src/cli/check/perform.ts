import { Refusal } from "../../codes/refusal.ts";
import { plan } from "../../engine/run.ts";
import { type Json, type JsonObject, stringifyJson } from "../../lib/json.ts";
import { hasHan, type Lang } from "../../lib/text.ts";
import { placeOf, sentenceOf, toSend, type Written } from "../criteria/written.ts";
import type { Shell } from "../evidence/commands.ts";
import { gather } from "../evidence/gather.ts";
import { asFailure, Failure } from "../failure.ts";
import type { Job } from "./job.ts";
import { judgeLocally, LOCAL_ORIGIN } from "./local.ts";
import { type Answer, type Outcome, outcomeOf } from "./outcome.ts";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];
const READS_REPORTS = /"type":"(?:tests_pass|coverage_min)"/;

type Judge = (evidence: JsonObject) => Promise<Answer>;

/** Gathers the evidence and judges it. Throws a `Failure` if there is no verdict. */
export async function perform(job: Job): Promise<Outcome> {
  const sent = job.task === undefined ? toSend(job.criteria) : [];
  const criteria = sent.map(({ criterion }) => criterion);
  try {
    const judge = await judgeFor(job, criteria);
    const gatherAndJudge = async (shell?: Shell): Promise<Outcome> => {
      const { evidence, notes, lostReport } = await gather(job.wanted, shell);
      const answer = await judge(evidence);
      if (lostReport && answer.ok) refusePartialPass(answer, sent, lostReport);
      return outcomeOf(answer, job.criteria, notes);
    };
    if (![...job.wanted.origins.values()].some(({ kind }) => kind === "run")) return await gatherAndJudge();
    // A malformed criterion is better found before a long test run than after it.
    if (criteria.length > 0) await plan({ criteria });
    return await (await import("../evidence/commands.ts")).withShell(gatherAndJudge);
  } catch (error) {
    throw located(error instanceof Refusal ? fromRefusal(error, job) : asFailure(error), sent);
  }
}

async function judgeFor(job: Job, criteria: Json[]): Promise<Judge> {
  const { server, task } = job;
  if (!server) return async (evidence) => judgeLocally(await plan({ criteria, evidence }), langOf(job));
  const { fetchTask, judgeRemotely } = await import("./remote.ts");
  if (task === undefined) return (evidence) => judgeRemotely(server, job, criteria, evidence);
  const planFor = await fetchTask(server, task);
  // A stranger's task must not reach this machine's private URLs, which its own server could not.
  const allowPrivate = LOOPBACK.includes(new URL(server).hostname);
  return async (evidence) => judgeLocally(await planFor(evidence), langOf(job), allowPrivate);
}

/** "Tests pass" is about every report that was sent, so the engine can't miss one that wasn't. */
function refusePartialPass({ items }: Answer, sent: readonly Written[], lostReport: string): void {
  const sentence = sent
    .map(sentenceOf)
    .find((words, index) => words && READS_REPORTS.test(stringifyJson(items[index]?.check ?? {})));
  if (!sentence) return;
  throw new Failure(
    `${lostReport} Without it, "${sentence}" may be true of only some reports. Have the run write that file, or remove its key.`,
  );
}

export function langOf({ lang, criteria }: Job): Lang {
  return lang ?? (hasHan(stringifyJson(criteria.map(({ criterion }) => criterion))) ? "zh" : "en");
}

function fromRefusal(refusal: Refusal, job: Job): Failure {
  const body = refusal.toBody(langOf(job), LOCAL_ORIGIN);
  return new Failure(body.message, body);
}

/** Names the file and line of a refused criterion. */
function located(failure: Failure, sent: readonly Written[]): Failure {
  const [, index] = /^criteria\[(\d+)\]/.exec(`${failure.body.path}`) ?? [];
  const { file, line } = sent[Number(index)] ?? {};
  if (!file) return failure;
  return new Failure(`${placeOf({ file, line })}: ${failure.message}`, { ...failure.body, file, line });
}
