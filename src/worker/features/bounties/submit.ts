import { Refusal } from "../../../core/codes/refusal.ts";
import { invalid } from "../../../core/codes/validate.ts";
import { randomId, utf8 } from "../../../core/lib/bytes.ts";
import { type Json, stringifyJson } from "../../../core/lib/json.ts";
import { parseOwnJson } from "../../../core/lib/parse-json.ts";
import { text } from "../../../core/lib/text.ts";
import type { SandboxLanguage } from "../../../core/sandbox-protocol.ts";
import type { Call } from "../../ledger/call.ts";
import { requirePrivilege } from "../../ledger/eligibility.ts";
import { retryTomorrow, withinAllowance } from "../../ledger/limits.ts";
import { ensurePossible, transact } from "../../ledger/transact.ts";
import type { Step } from "../../platform/commit.ts";
import { sql } from "../../platform/sql.ts";
import { type BountyRow, readBounty } from "./board.ts";
import { fee, settle, whileOpen } from "./escrow.ts";
import { judgeEvidence } from "./judge-evidence.ts";
import { askOpinion, readImage, takeTry } from "./judge-image.ts";
import { resultOfRun, type SolverResult, storeResult } from "./results.ts";
import { limitSize, runTests } from "./sandbox.ts";
import {
  findSubmission,
  insertSubmission,
  type Submission,
  type SubmittedWork,
  showSubmission,
} from "./submissions.ts";

/** Evidence is kept for the owner, in one row. */
const EVIDENCE_BYTES = 256 * 1024;
const ENCODED_IMAGE_BYTES = 1536 * 1024;
const DAILY_BYTES = 32 * 1024 * 1024;

type Judge = () => Promise<{ passed: boolean; result: SolverResult }>;

/** Dry-runs the fee and limits, judges, and then commits the fee, the work and any reward together. */
export async function submit(call: Call, bountyId: string, work: SubmittedWork): Promise<Submission> {
  requirePrivilege(call, "bounties");
  const bounty = await readBounty(call, bountyId);
  if (bounty.owner === call.caller.id) throw new Refusal("own_bounty");
  if (bounty.status !== "open") throw new Refusal("bounty_closed");
  const judge = judgeFor(call, bounty, work);
  const id = randomId("sub");
  const stored = stringifyJson(work);
  const entry = [
    whileOpen(call, bountyId),
    ...(bounty.evaluation_spec === null ? [] : takeTry(call, bountyId)),
    ...withinStorage(call, stored),
    ...fee(call, "submission_fee", id),
  ];
  await ensurePossible(call, { steps: entry });

  const { passed, result } = await judge();
  const row = {
    id,
    bounty_id: bountyId,
    at: call.now,
    paid: passed ? bounty.reward : 0,
    result: storeResult(result),
  };
  const payment = passed
    ? settle(call, sql`id = ${bountyId}`, { status: "completed", by: id, winner: call.caller.id })
    : [];
  await transact(call, {
    steps: [...entry, ...payment, insertSubmission(call, { ...row, work: stored })],
    result: { submission: id },
    landed: findSubmission(call, id),
  });
  return showSubmission(call, row, result);
}

/** Caps a network's stored bytes per day, or a new agent's free credit could buy most of a gigabyte. */
function withinStorage(call: Call, work: string): Step[] {
  if (!call.settings.RATE_LIMIT) return [];
  const allowance = {
    name: `submissions:${call.caller.network}`,
    amount: utf8(work).length,
    cap: DAILY_BYTES,
  };
  const refusal = (): Refusal =>
    new Refusal("rate_limited", {
      message: text(
        "This network has submitted 32 MiB to bounties today.",
        "此网络今天向悬赏提交的内容已达 32 MiB。",
      ),
      headers: retryTomorrow(call),
    });
  return withinAllowance(call, allowance, refusal);
}

function judgeFor(call: Call, bounty: BountyRow, work: SubmittedWork): Judge {
  if (bounty.evaluation_spec !== null) return byModel(call, bounty.evaluation_spec, work);
  return bounty.language ? byTests(call, bounty, bounty.language, work) : byCriteria(call, bounty, work);
}

function byModel(call: Call, spec: string, { code, evidence, image }: SubmittedWork): Judge {
  if (image === undefined || evidence || code !== undefined) throw takesOnly("image", "<base64 of a PNG>");
  limitSize("image", stringifyJson(image), ENCODED_IMAGE_BYTES);
  const png = readImage(image);
  return async () => {
    const opinion = await askOpinion(call, spec, png);
    return { passed: opinion.isMet, result: opinion };
  };
}

function byTests(
  call: Call,
  bounty: BountyRow,
  language: SandboxLanguage,
  { code, evidence, image }: SubmittedWork,
): Judge {
  if (code === undefined || evidence || image) throw takesOnly("code", "<source>");
  limitSize("code", code);
  return async () => {
    const run = await runTests(call, { language, tests: bounty.secret as string, solution: code });
    return { passed: run.passed, result: resultOfRun(run) };
  };
}

function byCriteria(call: Call, bounty: BountyRow, { code, evidence, image }: SubmittedWork): Judge {
  if (!evidence || code !== undefined || image) throw takesOnly("evidence", { "<key>": "<value>" });
  limitSize("evidence", stringifyJson(evidence), EVIDENCE_BYTES);
  return async () => {
    const shown = parseOwnJson<Json[]>(bounty.criteria as string);
    const result = await judgeEvidence(
      call,
      { shown, hidden: parseOwnJson(bounty.secret as string) },
      evidence,
    );
    return { passed: [...result.shown, ...result.hidden].every(({ met }) => met), result };
  };
}

function takesOnly(field: keyof SubmittedWork, example: Json): Refusal {
  return invalid(
    { code: "invalid_request", path: field, example: { [field]: example } },
    text("is what this bounty judges: send it, and nothing else.", "是此悬赏判定的对象：请只发送它。"),
  );
}
