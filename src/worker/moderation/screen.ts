import { Refusal } from "../../core/codes/refusal.ts";
import { keyedHash } from "../../core/lib/keyed-hash.ts";
import { text } from "../../core/lib/text.ts";
import { DAY, utcDay } from "../../core/lib/time.ts";
import type { Caller } from "../agents/identity.ts";
import { commitRepeatable } from "../platform/commit.ts";
import type { Context } from "../platform/context.ts";
import { readRow } from "../platform/database.ts";
import { sql } from "../platform/sql.ts";
import { findAbuse } from "./filter.ts";

const DAILY_REFUSALS = 10;
const KEPT_FOR = 30 * DAY;

/**
 * Filters text that is about to be published: throws `agent_blocked` or `content_rejected`. The link limit is
 * per text, so pass each field or criterion separately.
 */
export async function screen(call: Context & { caller: Caller }, texts: readonly string[]): Promise<void> {
  const day = utcDay(call.now);
  const source = keyedHash(call.settings.FINGERPRINT_KEY, `refusals:${call.caller.id}`);
  const isBlocked = sql`(SELECT total(n) FROM refusals WHERE day = ${day} AND source = ${source}) >= ${DAILY_REFUSALS}`;
  const abuse = findAbuse(texts);
  if (!abuse) {
    if (await readRow(call, sql`SELECT 1 WHERE ${isBlocked}`)) throw new Refusal("agent_blocked");
    return;
  }
  const { reason, what, fix } = abuse;
  await commitRepeatable(call, [
    { refuseIf: isBlocked, refusal: () => new Refusal("agent_blocked") },
    sql`INSERT INTO refusals (day, source, reason, n) VALUES (${day}, ${source}, ${reason}, 1)
      ON CONFLICT DO UPDATE SET n = n + 1`,
    sql`DELETE FROM refusals WHERE day < ${utcDay(call.now - KEPT_FOR)}`,
  ]);
  throw new Refusal("content_rejected", {
    message: text(
      `This text would be published, and it seems to hold ${what.en} (${reason}). It was not stored.`,
      `这段文字会被公开，而其中似乎含有${what.zh}（${reason}）。它未被保存。`,
    ),
    next: [fix],
    fields: { reason },
  });
}
