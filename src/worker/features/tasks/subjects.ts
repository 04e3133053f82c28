import { invalid } from "../../../core/codes/validate.ts";
import type { Item } from "../../../core/engine/report.ts";
import { type JsonObject, ownValue } from "../../../core/lib/json.ts";
import { text } from "../../../core/lib/text.ts";
import type { Call } from "../../ledger/call.ts";
import type { Sql } from "../../platform/sql.ts";
import { insertWant } from "../wants/store.ts";
import { acceptWant } from "../wants/want.ts";
import type { TaskRow } from "./board.ts";

/** The work that a submission names, where a task pays for each piece of work once. */
export interface NamedWork {
  /** Normalised names for the work. Judging can add one: the URL that a page redirects to. */
  names(items: readonly Item[]): string[];
  /** What else is stored when it is paid for. */
  whenPaid: Sql[];
}

export async function readSubject(call: Call, task: TaskRow, evidence: JsonObject): Promise<NamedWork> {
  if (!task.subject) return { names: () => [], whenPaid: [] };
  const value = ownValue(evidence, task.subject);
  if (typeof value !== "string") {
    const example = { evidence: JSON.parse(task.evidence_example) };
    const place = { code: "invalid_request", path: `evidence.${task.subject}`, example } as const;
    throw invalid(place, text("is required, as a string.", "是必填项，且必须是字符串。"));
  }
  return task.subject === "page" ? pageSubject(call, value) : wantSubject(call, value);
}

async function wantSubject(call: Call, sentence: string): Promise<NamedWork> {
  const want = await acceptWant(call, sentence);
  const letters = want.want
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{P}\p{Cf}]/gu, "");
  return { names: () => [letters], whenPaid: insertWant(want) };
}

function pageSubject({ origin }: Call, page: string): NamedWork {
  const nameOf = (address: string): string => {
    const url = new URL(address.trim());
    if (siteOf(url) !== siteOf(new URL(origin))) return `${siteOf(url)}${pathOf(url)}`;
    const example = { evidence: { page: "<the URL of your own deliverable>" } };
    throw invalid(
      { code: "invalid_request", path: "evidence.page", example },
      text(
        "must be your own deliverable, not a page of this service.",
        "必须是你自己的交付物，不能是本服务的页面。",
      ),
    );
  };
  return {
    names: (items) => [page, ...items.flatMap((item) => item.final_url ?? [])].map(nameOf),
    whenPaid: [],
  };
}

/** Host and port, normalised: `www.` and a final dot are dropped, and every loopback host is `localhost`. */
function siteOf({ hostname, port }: URL): string {
  const name = hostname.replace(/^www\.|\.$/g, "");
  const isLoopback = /^(?:127\.[\d.]+|0\.0\.0\.0|\[::(?:1|ffff:7f.+)?\]|(?:.+\.)?localhost)$/.test(name);
  return `${isLoopback ? "localhost" : name}:${port}`;
}

/** The path, normalised so that /a/, //a, /%61 and /a/index.html are one page. */
function pathOf({ pathname }: URL): string {
  return pathname
    .replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/\/+/g, "/")
    .replace(/\/(?:index\.html?)?$/, "");
}
