import * as z from "zod";
import { problem } from "../../codes/validate.ts";
import { numeric } from "../../lib/fields.ts";
import { cut, inEachLang, type Text, text } from "../../lib/text.ts";
import { originOf } from "../../lib/urls.ts";
import type { Details, Finding } from "../finding.ts";
import { FETCH_LIMITS } from "../observe/limits.ts";
import {
  type BodyNeed,
  type Content,
  type HttpAnswer,
  isSuccess,
  type Observation,
} from "../observe/observation.ts";
import type { Findings, Scope } from "./kind.ts";
import { errorStatus, gapFinding, notFetched } from "./url-obstacles.ts";

/** Leaves room in `missing` and in a claim for what is said about the URL. */
const SHOWN_URL_CHARACTERS = 110;

/** Accepts any scheme. A forbidden one is reported as a finding, just as when a redirect leads to it. */
export const urlField = z
  .string()
  .refine(
    (url) => URL.canParse(url),
    problem(
      "must be a full URL, such as https://example.com/page.",
      "必须是完整的网址，如 https://example.com/page。",
    ),
  );
export const retriesField = numeric(z.int().min(0).max(FETCH_LIMITS.retries)).optional();

interface UrlCheck {
  url: string;
  render?: boolean;
  retries?: number;
}

/**
 * Judges a check's HTTP response, or reports why there was none. Adds the fetch's details to each finding.
 */
export function judgeAnswer(
  check: UrlCheck,
  scope: Scope,
  judge: (answer: HttpAnswer, url: Text) => Findings,
): Findings {
  const observation = scope.observations.get(check) as Observation;
  const { attempt } = observation;
  const url = shownUrl(check.url, scope);
  const findings = "failure" in attempt ? notFetched(attempt, url) : judge(attempt, url);
  const facts = { details: detailsOf(check, observation), marker: markerOf(check, observation) };
  return mapFindings(findings, (finding) => ({ ...finding, ...facts }));
}

/** Judges what was read from a response body. The body of a non-2xx response is never judged. */
export function judgeContent<Kind extends BodyNeed["kind"]>(
  kind: Kind,
  { status, content }: HttpAnswer,
  url: Text,
  judge: (content: Extract<Content, { kind: Kind }>) => Findings,
): Findings {
  if (!isSuccess(status) || !content) return errorStatus(status, url);
  if (content.kind === "gap") return gapFinding(content.gap, kind, url);
  return judge(content as Extract<Content, { kind: Kind }>);
}

export function mapFindings(findings: Findings, change: (finding: Finding) => Finding): Findings {
  if ("outcome" in findings) return change(findings);
  return (function* () {
    for (const finding of findings) yield change(finding);
  })();
}

/**
 * The URL for a claim, noting any redirect or rendering. Only the origin of a redirect's target may be
 * stored.
 */
export function claimedUrl(check: UrlCheck, scope: Scope, { details }: Finding): Text {
  const url = shownUrl(check.url, scope);
  const target = details?.final_url && originOf(details.final_url);
  const notes = [
    ...(target ? [text(`redirected to ${target}`, `已重定向到 ${target}`)] : []),
    ...(details?.rendered === true ? [text("rendered", "已渲染")] : []),
    ...(details?.rendered === false ? [text("not rendered", "未渲染")] : []),
  ];
  if (notes.length === 0) return url;
  return inEachLang((lang) => `${url[lang]} (${notes.map((note) => note[lang]).join(", ")})`);
}

export function shownUrl(url: string, scope: Scope): Text {
  const shown = scope.showUrl(url);
  return inEachLang((lang) => cut(shown[lang], SHOWN_URL_CHARACTERS));
}

function detailsOf({ render, retries }: UrlCheck, { attempt, attempts, notRendered }: Observation): Details {
  const finalUrl = "failure" in attempt ? undefined : attempt.finalUrl;
  return {
    ...(finalUrl && { final_url: finalUrl }),
    ...(render && { rendered: notRendered === undefined }),
    ...(retries !== undefined && { attempts }),
  };
}

function markerOf({ render }: UrlCheck, { notRendered }: Observation): string | undefined {
  if (!render) return undefined;
  return notRendered === undefined
    ? "(rendered in a real browser)"
    : `(**NOT rendered**: ${cut(notRendered, 100)})`;
}
