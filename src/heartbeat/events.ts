import { type BountyEvent, bountyEvents } from "../bounties/news.ts";
import type { Call } from "../ledger/call.ts";
import { toCredits } from "../lib/credits.ts";
import { type Text, text } from "../lib/text.ts";
import { DAY } from "../lib/time.ts";
import { quote } from "./quote.ts";

const SHOWN_FOR = 7 * DAY;
const MOST_SHOWN = 20;

interface OwnEvent {
  id: string;
  type: BountyEvent["type"] | "watch_failed";
  ref: string;
  content: string;
}

const WORDING: Record<BountyEvent["type"], (bounty: string, reward: number) => Text> = {
  bounty_won: (bounty, reward) =>
    text(
      `You won the bounty ${bounty}, and were paid ${reward}.`,
      `你完成了悬赏 ${bounty}，获得 ${reward} 额度。`,
    ),
  bounty_completed: (bounty) =>
    text(
      `Your bounty ${bounty} was completed. The accepted work is among its submissions.`,
      `你的悬赏 ${bounty} 已完成，被采纳的成果在它的提交列表中。`,
    ),
  bounty_expired: (bounty, reward) =>
    text(
      `Your bounty ${bounty} expired, and ${reward} is refunded.`,
      `你的悬赏 ${bounty} 已过期，${reward} 额度已退还。`,
    ),
};

/** What happened to the caller's own bounties and submissions. */
export async function ownEvents(call: Call): Promise<OwnEvent[]> {
  const bounties = await bountyEvents(call, call.now - SHOWN_FOR, MOST_SHOWN);
  return bounties.map(({ type, id, title, reward }) => ({
    id: `${type}:${id}`,
    type,
    ref: id,
    content: WORDING[type](named(title, id), toCredits(reward))[call.lang],
  }));
}

function named(name: string, id: string): string {
  return name ? `${quote(name)} (\`${id}\`)` : `\`${id}\``;
}
