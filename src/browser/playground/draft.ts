import { isJsonObject, type JsonObject, stringifyJson } from "../../core/lib/json.ts";
import { parseJson } from "../../core/lib/parse-json.ts";
import { t } from "../shared/dom.ts";
import type { Problem } from "../shared/request.ts";

/** Pasted text, or a file, under its key. */
export interface EvidenceField {
  key: string;
  value: string | { $base64: string };
  /** A file's name. Its content is not put in a field, which would change its line ends. */
  file?: string;
}

/** All that the form holds. */
export interface FormDraft {
  criteria: string;
  entries: EvidenceField[];
  json: string;
}

/** The `criteria` and `evidence` of a request, as JSON with no braces around it. */
export function fieldsOf(draft: FormDraft): string | Problem {
  const parsed = parseJson(draft.json.trim() || "{}");
  if (!("value" in parsed && isJsonObject(parsed.value))) {
    return problem(
      t("The advanced evidence is not a valid JSON object.", "高级证据不是合法的 JSON 对象。"),
      t(
        "Look for a missing quote, comma or brace. A log goes under a key of its own, with “Add text”.",
        "请检查是否缺少引号、逗号或括号。日志请通过“添加文本”放在单独的键下。",
      ),
    );
  }
  const entries = draft.entries.filter(({ key, value }) => key !== "" || value !== "");
  const keys = [...Object.keys(parsed.value), ...entries.map(({ key }) => key)];
  const unusable = keys.find((key, index) => key === "" || keys.indexOf(key) < index);
  if (unusable !== undefined) {
    return problem(
      t("Each piece of evidence needs a key of its own.", "每项证据都需要一个不重复的键。"),
      unusable
        ? t(`“${unusable}” is used twice.`, `“${unusable}”用了两次。`)
        : t("One has none.", "有一项没有键。"),
    );
  }
  const evidence: JsonObject = {
    ...Object.fromEntries(entries.map(({ key, value }) => [key, value])),
    ...parsed.value,
  };
  return `"criteria":${criteriaAsJson(draft.criteria)},"evidence":${stringifyJson(evidence)}`;
}

function problem(message: string, advice: string): Problem {
  return { error: null, message, next: [advice] };
}

/**
 * Encodes typed criteria as JSON. An array stays as it is, lines that include check objects become an array,
 * and plain text becomes one string for the service to split.
 */
function criteriaAsJson(typed: string): string {
  if (typed.trimStart().startsWith("[") && isJson(typed)) return typed;
  const isObject = (source: string): boolean => source.trimStart().startsWith("{") && isJson(source);
  const entries = isObject(typed) ? [typed] : typed.split("\n").filter((line) => line.trim() !== "");
  if (!entries.some(isObject)) return JSON.stringify(typed);
  return `[${entries.map((entry) => (isObject(entry) ? entry : JSON.stringify(entry))).join(",")}]`;
}

function isJson(source: string): boolean {
  return "value" in parseJson(source);
}
