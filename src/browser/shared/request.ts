import type { RefusalBody } from "../../core/codes/refusal.ts";
import { isJsonObject } from "../../core/lib/json.ts";
import { parseJson } from "../../core/lib/parse-json.ts";
import { MINUTE } from "../../core/lib/time.ts";
import { linkTo, notice, t } from "./dom.ts";

const LONGEST_WAIT = 2 * MINUTE;

export interface Problem extends Pick<RefusalBody, "message" | "next"> {
  /** The service's code, or null for a problem that the page found. */
  error: string | null;
  /** The call may have taken effect, so a retry must carry the same idempotency key. */
  isUnsettled?: boolean;
}

const NO_ANSWER: Problem = {
  error: null,
  message: t("The service did not answer, so the outcome is unknown.", "服务没有响应，结果未知。"),
  next: [
    t("Try again: an unchanged request never takes effect twice.", "请重试：未改动的请求不会重复生效。"),
  ],
  isUnsettled: true,
};

/** Never rejects. A body that is not the service's JSON, such as a proxy's error, gives `NO_ANSWER`. */
export async function request<Answer>(path: string, init: RequestInit): Promise<Answer | Problem> {
  try {
    const response = await fetch(path, { ...init, signal: AbortSignal.timeout(LONGEST_WAIT) });
    const parsed = parseJson(await response.text());
    if (!("value" in parsed && isJsonObject(parsed.value))) return NO_ANSWER;
    if (response.ok) return parsed.value as Answer;
    const { error, message, next } = parsed.value;
    if (typeof error !== "string" || typeof message !== "string" || !Array.isArray(next)) return NO_ANSWER;
    const isUnsettled = response.status >= 500 || response.status === 429;
    return { ...parsed.value, error, message, next: next.map(String), isUnsettled };
  } catch {
    return NO_ANSWER;
  }
}

export function problemNotice({ error, message, next }: Problem): HTMLElement {
  return notice("warn", message, next.join(" "), ...(error ? [codeLink(error)] : []));
}

export function codeLink(code: string): HTMLElement {
  return linkTo(`/codes/${code}`, code, "mono");
}
