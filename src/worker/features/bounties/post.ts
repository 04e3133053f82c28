import { BINARY_KEY } from "../../../core/engine/evidence/values.ts";
import { randomId } from "../../../core/lib/bytes.ts";
import { isJsonObject, type Json, stringifyJson } from "../../../core/lib/json.ts";
import type { Call } from "../../ledger/call.ts";
import { requirePrivilege } from "../../ledger/eligibility.ts";
import type { ResultIds } from "../../ledger/receipts.ts";
import { ensurePossible, transact } from "../../ledger/transact.ts";
import { screen } from "../../moderation/screen.ts";
import { type Sql, sql } from "../../platform/sql.ts";
import { type Bounty, type BountyRow, findBounty, readBounty, showBounty } from "./board.ts";
import { fee, fund } from "./escrow.ts";
import { findFlaw, sanityRefusal, type TestSuite, type TestsFlaw } from "./sanity.ts";
import { type NewBounty, readTerms, type Terms } from "./terms.ts";

/** Screens what will be published, tries the tests, and then commits the escrow and the bounty together. */
export async function post(call: Call, bounty: NewBounty): Promise<Bounty> {
  requirePrivilege(call, "bounties");
  const id = randomId("b");
  const terms = readTerms(call, bounty);
  await screen(call, publishedWords(terms));
  const funding = fund(call, id, terms.reward);
  if (terms.suite) {
    await ensurePossible(call, { steps: funding });
    await checkSanity(call, id, terms.suite);
  }
  const row = await transact<BountyRow>(call, {
    steps: [...funding, ...insertBounty(call, id, terms), findBounty(id)],
    result: { bounty: id },
    landed: findBounty(id),
  });
  return showBounty(call, row as BountyRow);
}

export async function replayPost(call: Call, { bounty = "", flaw }: ResultIds): Promise<Bounty> {
  if (flaw) throw sanityRefusal({ reason: flaw as TestsFlaw["reason"] }, { "Idempotent-Replayed": "true" });
  return showBounty(call, await readBounty(call, bounty));
}

function publishedWords({ title, description, criteria, suite, spec }: Terms): string[] {
  return wordsIn([title, description, criteria?.shown ?? null, suite?.template ?? null, spec ?? null]);
}

/** Every name and string in a value. */
function wordsIn(value: Json): string[] {
  if (typeof value === "string") return [value];
  if (Array.isArray(value)) return value.flatMap(wordsIn);
  if (!isJsonObject(value)) return [];
  return wordsIn(Object.entries(value).filter((entry) => !isImage(entry)));
}

/** A PNG in base64, which is not prose, and which the abuse filter could mistake for a key. */
function isImage([name, content]: [string, Json]): boolean {
  return name === BINARY_KEY && typeof content === "string" && /^iVBORw0KGg[\w+/=-]*$/.test(content);
}

/** Refuses flawed tests. The fee is still charged, since the sandbox has run. */
async function checkSanity(call: Call, id: string, suite: TestSuite): Promise<void> {
  const flaw = await findFlaw(call, suite);
  if (!flaw) return;
  await transact(call, {
    steps: fee(call, "bounty_fee", id),
    result: { flaw: flaw.reason },
    landed: sql`SELECT 1 FROM ledger WHERE source = ${call.caller.id} AND source <> 'service' AND ref = ${id}`,
  });
  throw sanityRefusal(flaw);
}

/** The reference solution is only for the sanity check, and is not stored. */
function insertBounty({ caller, now }: Call, id: string, terms: Terms): Sql[] {
  const { title, description, reward, lockedUntil, expiresAt, suite, criteria, spec } = terms;
  const shown = criteria ? stringifyJson(criteria.shown) : null;
  const secret = criteria ? stringifyJson(criteria.hidden) : (suite?.tests ?? null);
  return [
    sql`INSERT INTO bounties (id, owner, reward, created_at, locked_until, expires_at, ends_at, language,
        solvable, title, description, template_code, criteria, secret, evaluation_spec)
      VALUES (${id}, ${caller.id}, ${reward}, ${now}, ${lockedUntil}, ${expiresAt}, ${expiresAt},
        ${suite?.language ?? null}, ${Number(suite?.reference !== undefined)}, ${title}, ${description},
        ${suite?.template ?? null}, ${shown}, ${secret}, ${spec ?? null})`,
    sql`INSERT INTO requesters (owner, posted) VALUES (${caller.id}, 1)
      ON CONFLICT DO UPDATE SET posted = posted + 1`,
  ];
}
