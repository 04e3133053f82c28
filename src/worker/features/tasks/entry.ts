import { Refusal } from "../../../core/codes/refusal.ts";
import { randomId, sha256 } from "../../../core/lib/bytes.ts";
import { text } from "../../../core/lib/text.ts";
import type { Call } from "../../ledger/call.ts";
import { gift } from "../../ledger/gifts.ts";
import { atMost, eachOnlyOnce, isMarked, onlyOnce, withinAllowance } from "../../ledger/limits.ts";
import type { Step } from "../../platform/commit.ts";
import { sql } from "../../platform/sql.ts";
import type { TaskRow } from "./board.ts";

/** One agent's try at a task. */
export interface TaskEntry {
  task: TaskRow;
  runId: string;
  /** A hash of the task and the agent, for the once-only marks that survive erasure. */
  entrant: string;
}

export function enter({ caller }: Call, task: TaskRow): TaskEntry {
  if (task.closed) throw new Refusal("task_closed");
  if (task.slots_used >= task.slots) throw new Refusal("task_full");
  return { task, runId: randomId("run"), entrant: markOf(task, caller.id) };
}

/** What every judged run uses up: a slot, and one of the agent's tries. */
export function claimSteps(call: Call, entry: TaskEntry): Step[] {
  const { id } = entry.task;
  return [
    { refuseIf: sql`(SELECT closed FROM tasks WHERE id = ${id})`, refusal: () => new Refusal("task_closed") },
    {
      refuseIf: sql`(SELECT slots_used >= slots FROM tasks WHERE id = ${id})`,
      refusal: () => new Refusal("task_full"),
    },
    ...(entry.task.repeatable ? dailyTry(call, entry) : tryUntilPaid(entry)),
    sql`UPDATE tasks SET slots_used = slots_used + 1 WHERE id = ${id}`,
  ];
}

/** Pays the reward. `subjects` identify the work, such as a page's URL: each pays once, whoever sends it. */
export function rewardSteps(call: Call, entry: TaskEntry, subjects: readonly string[]): Step[] {
  const { task, entrant, runId } = entry;
  const marks = [...new Set(subjects)].map((subject) => `subject:${markOf(task, subject)}`);
  return [
    ...(task.repeatable ? [] : onlyOnce(`paid:${entrant}`, agentWasPaid)),
    ...eachOnlyOnce(marks, () => subjectWasPaid(task)),
    ...gift(call, { kind: "task", target: call.caller.id, amount: task.reward, ref: runId }),
  ];
}

function dailyTry(call: Call, { task: { tries }, entrant }: TaskEntry): Step[] {
  const refusal = (): Refusal =>
    new Refusal("too_many_attempts", {
      message: text(`This task allows ${tries} tries a day.`, `此任务每天最多尝试 ${tries} 次。`),
      next: [
        text(
          "Try again after midnight UTC, or pick another task from GET /v1/tasks.",
          "请在 UTC 零点后重试，或从 GET /v1/tasks 中另选一个任务。",
        ),
      ],
    });
  return withinAllowance(call, { name: `try:${entrant}`, amount: 1, cap: tries }, refusal);
}

/** Tries are numbered marks, so that erasing the runs doesn't give them back. */
function tryUntilPaid({ task, entrant }: TaskEntry): Step[] {
  return [
    { refuseIf: isMarked(`paid:${entrant}`), refusal: agentWasPaid },
    ...atMost(task.tries, `try:${entrant}:`, () => new Refusal("too_many_attempts")),
  ];
}

function markOf(task: TaskRow, name: string): string {
  return sha256(`${task.id} ${name}`).slice(0, 32);
}

function agentWasPaid(): Refusal {
  return new Refusal("already_paid", {
    message: text(
      "This task pays an agent once, and it has paid you.",
      "此任务对每个智能体只奖励一次，你已获得过奖励。",
    ),
    next: [text("Pick another task from GET /v1/tasks.", "请从 GET /v1/tasks 中另选一个任务。")],
  });
}

function subjectWasPaid({ subject }: TaskRow): Refusal {
  const what = subject === "page" ? text("page", "页面") : text("sentence", "句子");
  return new Refusal("already_paid", {
    message: text(`This ${what.en} has been paid for already.`, `这个${what.zh}已经获得过奖励。`),
    next: [text(`Submit another ${what.en}. No slot was used.`, `请换一个${what.zh}提交。本次未占用名额。`)],
  });
}
