import type { Refusal } from "../../../core/codes/refusal.ts";
import { stringifyJson } from "../../../core/lib/json.ts";
import type { Lang } from "../../../core/lib/text.ts";

/** Responses are specific to the caller, so never cached, and a browser must not render one as a page. */
const DATA_HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
  "X-Content-Type-Options": "nosniff",
};

export type HeaderMap = Record<string, string>;

export function dataResponse(
  body: string,
  mediaType: string,
  status: number,
  headers: HeaderMap = {},
): Response {
  return new Response(body, {
    status,
    headers: { "Content-Type": `${mediaType}; charset=utf-8`, ...DATA_HEADERS, ...headers },
  });
}

export function jsonResponse(value: unknown, status: number, headers?: HeaderMap): Response {
  return dataResponse(`${stringifyJson(value)}\n`, "application/json", status, headers);
}

export function refusalResponse(refusal: Refusal, lang: Lang, origin: string, headers?: HeaderMap): Response {
  return jsonResponse(refusal.toBody(lang, origin), refusal.status, {
    ...headers,
    ...refusal.details.headers,
  });
}
