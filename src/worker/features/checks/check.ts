import { report as reportOn } from "../../../core/engine/report.ts";
import { fetches, plan as planFor, run } from "../../../core/engine/run.ts";
import type { Call } from "../../ledger/call.ts";
import { spendCiToken } from "../../ledger/ci-tokens.ts";
import { balanceOf, move, SERVICE } from "../../ledger/movements.ts";
import { ensurePossible, transact } from "../../ledger/transact.ts";
import type { Step } from "../../platform/commit.ts";
import { runGrouped } from "../../platform/group-commit.ts";
import { networkOf } from "../../platform/network.ts";
import { signPayload } from "../../records/keyring.ts";
import { findIssued, insertRecord, type RecordRow } from "../../records/store.ts";
import { storeItems } from "../../records/stored-items.ts";
import { paymentSteps } from "../pay/pay.ts";
import { type CheckAnswer, checkAnswer } from "./answer.ts";
import { type Judgement, payloadOf } from "./payload.ts";
import { provenanceOf } from "./provenance.ts";
import type { CheckRequest } from "./request.ts";

type IssuedRecord = Omit<RecordRow, "balance_after">;

/** Reads, judges, signs, and then commits the charge and the record together. */
export async function check(call: Call, request: CheckRequest): Promise<CheckAnswer> {
  const started = Date.now();
  const plan = planFor(request);
  const provenance = provenanceOf(call, request, plan.list.length);
  const earnings = request.pay ? await paymentSteps(call, request.pay) : [];
  // Make sure that the caller can pay before fetching. Other checks aren't worth the extra round trip.
  if (plan.criteria.some(fetches)) {
    await ensurePossible(call, { earnings, steps: charge(call, "rehearsal") });
  }
  const results = await run(plan, networkOf(call));
  const report = reportOn(results, call);
  const isPrivate = request.private ?? false;
  const record = await issue(call, { plan, results, report, provenance, isPrivate }, started);
  const stored = await transact<Pick<RecordRow, "balance_after">>(call, {
    earnings,
    steps: [...charge(call, record.id), insertRecord(record, balanceOf(call.caller.id))],
    result: { record: record.id },
    landed: findIssued(record.id),
    send: runGrouped,
  });
  return checkAnswer(call, report, { ...record, balance_after: stored?.balance_after ?? 0 });
}

/** Charges the check's price, and spends the CI token if there is one. */
function charge(call: Call, ref: string): Step[] {
  const amount = call.settings.CHECK_PRICE;
  return [
    ...spendCiToken(call),
    ...move(call, { kind: "check", source: call.caller.id, target: SERVICE, amount, ref }),
  ];
}

async function issue(call: Call, judgement: Judgement, started: number): Promise<IssuedRecord> {
  const payload = payloadOf(call, judgement);
  return {
    ...(await signPayload(call, payload)),
    agent_id: payload.agent,
    at: call.now,
    verdict: payload.verdict,
    criteria_total: payload.criteria_total,
    criteria_met: payload.criteria_met,
    duration_ms: Date.now() - started,
    charged: call.settings.CHECK_PRICE,
    items: storeItems(judgement.report.items, judgement.isPrivate),
  };
}
