import { Refusal } from "../../../core/codes/refusal.ts";
import type { Criterion } from "../../../core/engine/criteria/read-criteria.ts";
import { planFromTemplate } from "../../../core/engine/criteria/template.ts";
import { Evidence } from "../../../core/engine/evidence/evidence.ts";
import { report } from "../../../core/engine/report.ts";
import { run } from "../../../core/engine/run.ts";
import type { Json, JsonObject } from "../../../core/lib/json.ts";
import type { Call } from "../../ledger/call.ts";
import { networkOf } from "../../platform/network.ts";
import { isHidden, type SplitCriteria } from "./criteria.ts";
import type { EvidenceResult } from "./results.ts";

/** Judges the evidence as a check would. For a hidden criterion, returns only whether it was met. */
export async function judgeEvidence(
  call: Call,
  { shown, hidden }: SplitCriteria,
  evidence: JsonObject,
): Promise<EvidenceResult> {
  const visible = shown.filter((criterion) => !isHidden(criterion));
  const open = visible.length > 0 ? planFromTemplate(visible, evidence).criteria : [];
  const secret = hidden.map((criterion) => planHidden(criterion, evidence));

  const criteria = [...open, ...secret.filter((criterion) => criterion !== undefined)];
  const results = await run({ list: shown, criteria, evidence: new Evidence(evidence) }, networkOf(call));
  const places = shown.flatMap((criterion, index) => (isHidden(criterion) ? index + 1 : []));
  return {
    shown: report(results.slice(0, open.length), call).items,
    hidden: places.map((n, index) => ({
      n,
      hidden: true,
      met: results.find(({ criterion }) => criterion === secret[index])?.finding.outcome === "met",
    })),
  };
}

/** Undefined, so not met, if a placeholder can't be filled. A refusal would reveal its name for no fee. */
function planHidden(criterion: Json, evidence: JsonObject): Criterion | undefined {
  try {
    return planFromTemplate([criterion], evidence).criteria[0];
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
