import type { RefusalBody } from "../../../codes/refusal.ts";
import type { Lint } from "../../../engine/lint.ts";
import type { Report } from "../../../engine/report.ts";
import { randomId } from "../../../lib/bytes.ts";
import { lang, t } from "../shared/dom.ts";

export interface Draft {
  criteria: string;
  evidence: string;
}

export interface Checked extends Report {
  record: { id: string };
  billing: { balance: number };
}

export interface Problem extends Pick<RefusalBody, "message" | "next"> {
  error: string;
}

export interface Shortfall extends Problem {
  agent_id: string;
  balance: number;
  price: number;
}

const KEY_NAME = "nodcheck-key";
const agentKey = loadKey();

export function lint(draft: Draft): Promise<Lint | Problem> {
  return post("/v1/lint", draft);
}

export function check(draft: Draft, nonce?: string): Promise<Checked | Problem> {
  return post("/v1/check", draft, nonce === undefined ? undefined : { kind: "compute", data: { nonce } });
}

async function post<Answer>(path: string, draft: Draft, pay?: object): Promise<Answer | Problem> {
  const evidence = draft.evidence.trim() || "{}";
  if (!isJson(evidence)) {
    return {
      error: "invalid_json",
      message: t("The evidence is not valid JSON.", "证据不是合法的 JSON。"),
      next: [t("Look for a missing quote, comma or brace.", "请检查是否缺少引号、逗号或括号。")],
    };
  }
  const isArray = draft.criteria.trimStart().startsWith("[") && isJson(draft.criteria);
  const criteria = isArray ? draft.criteria : JSON.stringify(draft.criteria);
  // JSON goes as it was typed, since parsing it here would round big integers.
  const body = `{"criteria":${criteria},"evidence":${evidence},${JSON.stringify({ lang, pay }).slice(1)}`;
  try {
    return await (await fetch(path, { method: "POST", headers: { "X-Agent-Key": agentKey }, body })).json();
  } catch {
    return {
      error: "no_answer",
      message: t("The service did not answer. This is not a pass.", "服务没有响应。这不代表通过。"),
      next: [t("Check your connection and try again.", "请检查网络后重试。")],
    };
  }
}

function isJson(source: string): boolean {
  try {
    JSON.parse(source);
    return true;
  } catch {
    return false;
  }
}

/** This browser's own identity. Where storage is blocked, it lasts as long as the page. */
function loadKey(): string {
  const fresh = randomId("playground");
  try {
    const key = localStorage.getItem(KEY_NAME) ?? fresh;
    localStorage.setItem(KEY_NAME, key);
    return key;
  } catch {
    return fresh;
  }
}
