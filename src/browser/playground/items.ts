import type { Lint } from "../../core/engine/lint.ts";
import type { Item } from "../../core/engine/report.ts";
import { stringifyJson } from "../../core/lib/json.ts";
import { BASIS_WORDS, basisOf, MET_WORDS } from "../../core/signing/display.ts";
import { element, lang, t } from "../shared/dom.ts";
import { codeLink } from "../shared/request.ts";

/** An item from a lint response, or from a check response, which also has an outcome. */
type Reading = Lint["items"][number] & Partial<Item>;

export function itemRow(item: Reading): HTMLElement {
  const { criterion, check, kind, met, basis, missing, next, code } = item;
  const body = element(
    "div",
    {},
    criterion ?? kind,
    missing && element("span", { className: "reason" }, missing),
    next && element("span", { className: "advice", tabIndex: 0 }, next),
    element(
      "p",
      { className: "meta" },
      met !== undefined && element("span", {}, MET_WORDS[`${met}`][lang]),
      ...(check ? checkWords(check) : [t("not read", "未能解读")]).map((word) => element("span", {}, word)),
      code && codeLink(code),
    ),
  );
  const shown = basis && basisOf({ kind, basis });
  const tag = shown && element("span", { className: `tag ${shown}` }, BASIS_WORDS[shown][lang]);
  return element("li", { className: `marked ${toneOf(item)}` }, body, tag);
}

/** Only a criterion that was met is green: one that is merely readable must not look like a pass. */
function toneOf({ met, code }: Reading): string {
  if (met !== undefined) return met ? "good" : "bad";
  return code ? "warn" : "idle";
}

function checkWords(check: unknown): string[] {
  const { type, ...fields } = check as { type: string };
  return [type, ...Object.entries(fields).map(([name, value]) => `${name}=${stringifyJson(value)}`)];
}
