import * as z from "zod";
import { Refusal } from "../../../core/codes/refusal.ts";
import { toCredits } from "../../../core/lib/credits.ts";
import { jsonObject } from "../../../core/lib/fields.ts";
import { parseOwnJson } from "../../../core/lib/parse-json.ts";
import { text } from "../../../core/lib/text.ts";
import { isoInstant } from "../../../core/lib/time.ts";
import type { Call } from "../../ledger/call.ts";
import { readRow, readRows } from "../../platform/database.ts";
import { type Page, type PageRequest, readPage } from "../../platform/paging.ts";
import { type Sql, sql } from "../../platform/sql.ts";
import { noSuchBounty } from "./board.ts";
import { restoreResult, resultSchema, type SolverResult, showResult } from "./results.ts";

/** A page ends early once its submissions hold this many characters. */
const PAGE_CHARACTERS = 1_000_000;

export const workSchema = z.object({
  evidence: jsonObject.optional().describe("For a bounty with criteria."),
  code: z.string().optional().describe("For a bounty with a language."),
  image: z
    .union([z.string(), z.strictObject({ $base64: z.string() })])
    .optional()
    .describe("A PNG in base64, for a bounty that a model judges."),
});
export type SubmittedWork = z.output<typeof workSchema>;

export const submissionSchema = z.object({
  ok: z.boolean().describe("True only when accepted."),
  id: z.string(),
  bounty_id: z.string(),
  status: z.enum(["accepted", "failed"]),
  created_at: z.string(),
  paid_credit: z.number().optional(),
  ...resultSchema.shape,
});
export type Submission = z.output<typeof submissionSchema>;

export const listedSubmissionSchema = submissionSchema.extend(workSchema.shape);

interface SubmissionRow {
  id: string;
  bounty_id: string;
  at: number;
  paid: number;
  result: string;
  work: string;
}

export function insertSubmission({ caller }: Call, row: SubmissionRow): Sql {
  const { id, bounty_id, at, paid, result, work } = row;
  return sql`INSERT INTO submissions (id, bounty_id, solver, at, paid, size, result, work)
    VALUES (${id}, ${bounty_id}, ${caller.id}, ${at}, ${paid}, ${result.length + work.length}, ${result}, ${work})`;
}

export function findSubmission({ caller }: Call, id: string): Sql {
  return sql`SELECT id, bounty_id, at, paid, result FROM submissions WHERE id = ${id} AND solver = ${caller.id}`;
}

export async function replaySubmission(call: Call, id: string): Promise<Submission> {
  const row = await readRow<Omit<SubmissionRow, "work">>(call, findSubmission(call, id));
  if (row) return showSubmission(call, row);
  throw new Refusal("not_found", {
    message: text("This submission has been erased since it was judged.", "这次提交在判定之后已被删除。"),
  });
}

/** The bounty's owner sees every submission, and others only their own, even after a takedown. */
export async function listSubmissions(
  call: Call,
  id: string,
  page: PageRequest,
): Promise<Page<Submission & SubmittedWork>> {
  const bounty = await readRow<{ owner: string }>(call, sql`SELECT owner FROM bounties WHERE id = ${id}`);
  if (!bounty) throw noSuchBounty();
  const mayRead = bounty.owner === call.caller.id ? sql`true` : sql`solver = ${call.caller.id}`;
  const sizes = await readPage<Sized>(
    call,
    page,
    (below) =>
      sql`SELECT seq, id, size FROM submissions WHERE bounty_id = ${id} AND ${mayRead} AND seq < ${below}`,
  );
  const { rows: wanted, next_cursor } = withinBudget(sizes);
  const rows = await readRows<SubmissionRow>(
    call,
    sql`SELECT id, bounty_id, at, paid, result, work FROM submissions
      WHERE id IN (SELECT value FROM json_each(${JSON.stringify(wanted.map((row) => row.id))})) ORDER BY seq DESC`,
  );
  return {
    rows: rows.map((row) => ({ ...showSubmission(call, row), ...parseOwnJson<SubmittedWork>(row.work) })),
    next_cursor,
  };
}

interface Sized {
  seq: number;
  id: string;
  size: number;
}

function withinBudget(page: Page<Sized>): Page<Sized> {
  let total = 0;
  for (const [index, { seq, size }] of page.rows.slice(0, -1).entries()) {
    total += size;
    if (total >= PAGE_CHARACTERS) return { rows: page.rows.slice(0, index + 1), next_cursor: String(seq) };
  }
  return page;
}

/** Pass `result` straight after judging, when it has more detail than the stored one. */
export function showSubmission(
  call: Call,
  row: Omit<SubmissionRow, "work">,
  result: SolverResult = restoreResult(row.result, call),
): Submission {
  const isAccepted = row.paid > 0;
  return {
    ok: isAccepted,
    id: row.id,
    bounty_id: row.bounty_id,
    status: isAccepted ? "accepted" : "failed",
    created_at: isoInstant(row.at),
    paid_credit: isAccepted ? toCredits(row.paid) : undefined,
    ...showResult(result, call.lang),
  };
}
