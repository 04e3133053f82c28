import * as z from "zod";
import { Refusal } from "../../../core/codes/refusal.ts";
import { planFromTemplate } from "../../../core/engine/criteria/template.ts";
import { type Report, reportItems, report as reportOn } from "../../../core/engine/report.ts";
import { reportSchema } from "../../../core/engine/report-schema.ts";
import { run } from "../../../core/engine/run.ts";
import { toCredits } from "../../../core/lib/credits.ts";
import type { JsonObject } from "../../../core/lib/json.ts";
import { parseOwnJson } from "../../../core/lib/parse-json.ts";
import { text } from "../../../core/lib/text.ts";
import type { Call } from "../../ledger/call.ts";
import { ensurePossible, transact } from "../../ledger/transact.ts";
import { readRow } from "../../platform/database.ts";
import { networkOf } from "../../platform/network.ts";
import { type Sql, sql } from "../../platform/sql.ts";
import { restoreItems, storeItems } from "../../records/stored-items.ts";
import { readTask } from "./board.ts";
import { claimSteps, enter, rewardSteps } from "./entry.ts";
import { readSubject } from "./subjects.ts";

export const submissionAnswerSchema = z.object({
  ok: z.boolean().describe("True only when paid."),
  task: z.string(),
  run_id: z.string(),
  ...reportSchema.pick({ verdict: true, summary: true, items: true }).shape,
  paid_credit: z.number().optional(),
  next: z.array(z.string()).optional(),
  balance_at: z.string(),
});
type SubmissionAnswer = z.output<typeof submissionAnswerSchema>;

interface Run {
  id: string;
  task_id: string;
  /** JSON. A filled check can quote the evidence, so only kinds, outcomes and codes are kept. */
  items: string;
  paid: number;
}

/** Dry-runs the payment, judges, and then commits the slot, the run and the reward together. */
export async function submit(call: Call, taskId: string, evidence: JsonObject): Promise<SubmissionAnswer> {
  const task = await readTask(call, taskId);
  const entry = enter(call, task);
  const plan = planFromTemplate(parseOwnJson(task.criteria), evidence);
  const subject = await readSubject(call, task, evidence);
  const claim = claimSteps(call, entry);
  await ensurePossible(call, {
    earnings: [...claim, ...rewardSteps(call, entry, subject.names([]))],
    steps: [],
  });

  const report = reportOn(await run(plan, networkOf(call)), call);
  const reward = report.ok
    ? [...rewardSteps(call, entry, subject.names(report.items)), ...subject.whenPaid]
    : [];
  const row: Run = {
    id: entry.runId,
    task_id: task.id,
    items: storeItems(report.items, true),
    paid: report.ok ? task.reward : 0,
  };
  await transact(call, {
    earnings: [...claim, ...reward],
    steps: [insertRun(call, row, report)],
    result: { run: row.id },
    landed: findRun(row.id),
  });
  return answer(call, row, report);
}

export async function replaySubmission(call: Call, runId: string): Promise<SubmissionAnswer> {
  const row = await readRow<Run>(call, findRun(runId));
  if (row) return answer(call, row, reportItems(restoreItems(row.items, call), call.lang));
  throw new Refusal("not_found", {
    message: text(
      "This submission was judged, and has since been erased.",
      "这次提交已被判定，但之后被删除了。",
    ),
  });
}

export function runErasure(agentId: string): Sql {
  return sql`DELETE FROM task_runs WHERE agent_id = ${agentId}`;
}

function insertRun({ caller, now }: Call, { id, task_id, items, paid }: Run, { verdict }: Report): Sql {
  return sql`INSERT INTO task_runs (id, task_id, agent_id, at, verdict, items, paid)
    VALUES (${id}, ${task_id}, ${caller.id}, ${now}, ${verdict}, ${items}, ${paid})`;
}

function findRun(id: string): Sql {
  return sql`SELECT id, task_id, items, paid FROM task_runs WHERE id = ${id}`;
}

function answer({ origin }: Call, row: Run, { ok, verdict, summary, items, next }: Report): SubmissionAnswer {
  return {
    ok,
    task: row.task_id,
    run_id: row.id,
    verdict,
    summary,
    // Drop `suggest`: it proposes a change to the criteria, which a submitter can't make.
    items: items.map(({ suggest: _, ...item }) => item),
    ...(ok ? { paid_credit: toCredits(row.paid) } : { next }),
    balance_at: `${origin}/v1/me`,
  };
}
