import * as z from "zod";
import { problem } from "../../codes/validate.ts";
import { cut, text } from "../../lib/text.ts";
import { previewJson } from "../evidence/preview.ts";
import { met, notMet } from "../finding.ts";
import { LIMITS } from "../limits.ts";
import { isRedirect, isSuccess } from "../observe/observation.ts";
import { defineKind, negateField } from "./kind.ts";
import { claimedUrl, judgeAnswer, retriesField, urlField } from "./url-check.ts";
import { errorStatus } from "./url-obstacles.ts";

const headerName = z
  .string()
  .refine(
    (name) => /^[\w!#$%&'*+.^`|~-]+$/.test(name),
    problem("must be a header's name alone, such as Content-Type.", "只能是响应头的名称，如 Content-Type。"),
  );

export const urlHeader = defineKind({
  schema: z.lazy(() =>
    z.strictObject({
      type: z.literal("url_header"),
      url: urlField,
      name: headerName,
      contains: z.string().min(1).optional(),
      retries: retriesField,
      negate: negateField,
    }),
  ),
  metWhen: text(
    "The 2xx response has the header, and it holds the text. `Location` is read from the redirect itself.",
    "2xx 响应带有该响应头，且其值含有该文本。`Location` 取自重定向响应本身。",
  ),
  example: {
    check: { type: "url_header", url: "https://example.com", name: "Content-Type", contains: "text/html" },
  },

  request: (check) => ({
    check,
    url: check.url,
    retries: check.retries,
    header: check.name,
    stopsAtRedirect: isLocation(check.name),
    isFinal: (status) => canJudge(check.name, status),
  }),

  judge: (check, scope) =>
    judgeAnswer(check, scope, ({ status, header }, url) => {
      if (!canJudge(check.name, status)) return errorStatus(status, url);
      const { contains = "" } = check;
      const name = cut(check.name, 60);
      if (header === undefined) {
        const missing = text(`${url.en} has no ${name} header`, `${url.zh} 没有 ${name} 响应头`);
        return notMet({ code: "header_missing", missing });
      }
      if (header.includes(contains)) return met({ actual: header });
      const shown = previewJson(contains, 80);
      return notMet({
        code: "text_not_found",
        missing: text(
          `The ${name} header of ${url.en} does not contain ${shown}`,
          `${url.zh} 的 ${name} 响应头不包含 ${shown}`,
        ),
        next: text(
          `Have the server send ${shown} in ${name}. Letter case counts.`,
          `请让服务器在 ${name} 中返回 ${shown}。区分大小写。`,
        ),
        expected: contains,
        actual: header,
      });
    }),

  claim(check, scope, finding) {
    const url = claimedUrl(check, scope, finding);
    const has = text(`${url.en} has the header ${check.name}`, `${url.zh} 带有响应头 ${check.name}`);
    if (check.contains === undefined) return has;
    const shown = previewJson(check.contains, LIMITS.claimCharacters);
    return text(`${has.en}, containing ${shown}`, `${has.zh}，且包含 ${shown}`);
  },
});

function isLocation(name: string): boolean {
  return name.toLowerCase() === "location";
}

/** The headers of an error page or a bot challenge say nothing about the real page's. */
function canJudge(name: string, status: number): boolean {
  return isSuccess(status) || (isLocation(name) && isRedirect(status));
}
