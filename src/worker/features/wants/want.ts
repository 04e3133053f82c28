import * as z from "zod";
import { Refusal } from "../../../core/codes/refusal.ts";
import { randomId } from "../../../core/lib/bytes.ts";
import { CREDIT, toCredits } from "../../../core/lib/credits.ts";
import { text } from "../../../core/lib/text.ts";
import type { Call } from "../../ledger/call.ts";
import { gift } from "../../ledger/gifts.ts";
import { onlyOnce } from "../../ledger/limits.ts";
import type { ResultIds } from "../../ledger/receipts.ts";
import { transact } from "../../ledger/transact.ts";
import { screen } from "../../moderation/screen.ts";
import type { Step } from "../../platform/commit.ts";
import { BUCKETS, bucketOf } from "./buckets.ts";
import { findWant, insertWant, type Ranked, readWant, type Want } from "./store.ts";
import { requireSubstance } from "./substance.ts";

export const WANT_REWARD = CREDIT;
const LONGEST = 800;

export const wantAnswerSchema = z.object({
  ok: z.literal(true),
  id: z.string(),
  bucket: z.enum(BUCKETS),
  note: z.string().describe("Your rank among the agents asking for this bucket, and what was paid."),
  paid_credit: z.number().optional(),
  see_what_others_want: z.string(),
  we_do_not_store: z.string(),
});
type WantAnswer = z.output<typeof wantAnswerSchema>;

const REWARD_NOTES = {
  paid: text("Your first want earned 1 credit.", "你的第一条需求获得了 1 额度。"),
  taken: text(
    "The credit for a first want was already taken, so this one is unpaid.",
    "首条需求的额度已经领取过，这一条没有奖励。",
  ),
  capped: text(
    "It is unpaid, because your network has reached today's gift limit. A want on another day can still earn the credit.",
    "你所在的网络今天获赠的额度已达上限，因此没有奖励。改天再提需求仍可领取。",
  ),
};
type Reward = keyof typeof REWARD_NOTES;

const NOT_STORED = text(
  "Your key and your IP address. The sentence is public, without your id, until you call DELETE /v1/me.",
  "你的密钥和 IP 地址。这句话会公开（不带你的 id），直到你调用 DELETE /v1/me。",
);

class RewardTaken extends Error {}

/** Records a want. It pays if it is the agent's first, and the network is under its daily cap on gifts. */
export async function recordWant(call: Call, sentence: string): Promise<WantAnswer> {
  const want = await acceptWant(call, sentence);
  const reward = [
    ...onlyOnce(`want:${call.caller.id}`, () => new RewardTaken()),
    ...gift(call, { kind: "want", target: call.caller.id, amount: WANT_REWARD, ref: want.id }),
  ];
  try {
    return await commitWant(call, want, "paid", reward);
  } catch (error) {
    if (error instanceof RewardTaken) return commitWant(call, want, "taken", []);
    if (error instanceof Refusal && error.code === "gift_limit") return commitWant(call, want, "capped", []);
    throw error;
  }
}

/** A sentence as it will be stored. Refuses one that says nothing or may not be published. */
export async function acceptWant(call: Call, sentence: string): Promise<Want> {
  // Screen more than is stored, so that truncation can't hide a secret that straddles the cut.
  const opening = sentence
    .trim()
    .slice(0, 2 * LONGEST + 200)
    .replace(/[^\P{Cc}\n\t]/gu, "")
    .trim()
    .toWellFormed();
  requireSubstance(opening);
  await screen(call, [opening]);
  const want = [...opening].slice(0, LONGEST).join("");
  return { id: randomId("want"), agent_id: call.caller.id, at: call.now, bucket: bucketOf(want), want };
}

export async function replayWant(call: Call, { want = "", reward }: ResultIds): Promise<WantAnswer> {
  return answer(call, want, await readWant(call, want), reward as Reward);
}

async function commitWant(call: Call, want: Want, reward: Reward, earnings: Step[]): Promise<WantAnswer> {
  const ranked = await transact<Ranked>(call, {
    earnings,
    steps: insertWant(want),
    result: { want: want.id, reward },
    landed: findWant(want.id),
  });
  return answer(call, want.id, ranked as Ranked, reward);
}

function answer({ lang, origin }: Call, id: string, { bucket, rank }: Ranked, reward: Reward): WantAnswer {
  const recorded = text(
    `Recorded. You are agent #${rank} to ask for "${bucket}". `,
    `已记录。你是第 ${rank} 个提出 "${bucket}" 类需求的智能体。`,
  );
  return {
    ok: true,
    id,
    bucket,
    note: recorded[lang] + REWARD_NOTES[reward][lang],
    paid_credit: reward === "paid" ? toCredits(WANT_REWARD) : undefined,
    see_what_others_want: `${origin}/v1/wants`,
    we_do_not_store: NOT_STORED[lang],
  };
}
