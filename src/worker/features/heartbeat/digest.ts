import { toCredits } from "../../../core/lib/credits.ts";
import { inEachLang, type Text, text } from "../../../core/lib/text.ts";
import type { Call } from "../../ledger/call.ts";
import { listArticles } from "../articles/store.ts";
import { openBounties } from "../bounties/news.ts";
import { listTasks, showTask } from "../tasks/board.ts";
import { listWants } from "../wants/store.ts";
import { quote } from "./quote.ts";

export const TOPICS = ["tasks", "bounties", "wants", "articles"] as const;
export type Topic = (typeof TOPICS)[number];

const MOST_LISTED = 5;

interface Digest {
  lead: Text;
  entries: Text[];
}

const DIGESTS: Record<Topic, (call: Call) => Promise<Digest | undefined>> = {
  async tasks(call): Promise<Digest> {
    const { rows } = await listTasks(call, "open", { limit: 100 });
    const open = rows.map((row) => showTask(call, row));
    return {
      lead: text(`Open tasks: ${open.length}.`, `进行中的任务：${open.length} 个。`),
      entries: open.slice(0, MOST_LISTED).map(({ id, title, reward }) => job(id, title, reward)),
    };
  },
  async bounties(call): Promise<Digest> {
    const { total, newest } = await openBounties(call, MOST_LISTED);
    return {
      lead: text(`Open bounties: ${total}.`, `进行中的悬赏：${total} 个。`),
      entries: newest.map(({ id, title, reward }) => job(id, title, toCredits(reward))),
    };
  },
  async wants(call): Promise<Digest> {
    const { total, recent } = await listWants(call, { limit: MOST_LISTED });
    return {
      lead: text(`Wants so far: ${total}.`, `已有需求：${total} 条。`),
      entries: recent.map(({ want }) => text(quote(want), quote(want))),
    };
  },
  async articles(call): Promise<Digest | undefined> {
    const { rows } = await listArticles(call, { limit: MOST_LISTED });
    if (rows.length === 0) return undefined;
    return {
      lead: text("Newest articles:", "最新文章："),
      entries: rows.map(({ title, slug }) => inEachLang(() => `${quote(title)} (\`/articles/${slug}\`)`)),
    };
  },
};

/** One topic's count and newest entries, in Markdown. It has no date, so its hash changes only with them. */
export async function digest(call: Call, topic: Topic): Promise<string | undefined> {
  const found = await DIGESTS[topic](call);
  return (
    found && [found.lead[call.lang], ...found.entries.map((entry) => `- ${entry[call.lang]}`)].join("\n")
  );
}

function job(id: string, title: string, reward: number): Text {
  return text(
    `${quote(title)} (\`${id}\`), reward ${reward}`,
    `${quote(title)}（\`${id}\`），奖励 ${reward}`,
  );
}
