import { isJsonObject, type Json } from "../../lib/json.ts";
import { cut, type Text, text } from "../../lib/text.ts";
import type { Evidence, Selection } from "../evidence/evidence.ts";
import { BINARY_KEY, isMeantAsJson } from "../evidence/values.ts";
import { type CouldNotRun, couldNotRun, type Finding, notMet, type Reason } from "../finding.ts";
import type { Findings } from "./kind.ts";

const LISTED_KEYS = 12;
const MATCH_COST = 400;

/** A path, with the check and the field that it came from, so that a correction can be suggested. */
export interface PathOf {
  check: object;
  field: string;
  path: string;
}

export function pathOf(check: { path: string }): PathOf {
  return { check, field: "path", path: check.path };
}

interface Options {
  /** The check asks whether the value is there, so its absence is an answer and not an obstacle. */
  absenceIsNotMet?: boolean;
  /** What the path leads to, if the caller has already followed it. */
  selection?: Selection;
}

/** Judges each value that a path leads to. There must be at least one. */
export function eachMatch(
  place: PathOf,
  evidence: Evidence,
  judge: (value: Json) => Finding,
  { absenceIsNotMet = false, selection = evidence.select(place.path) }: Options = {},
): Findings {
  if (!selection.found) {
    const shortfall = keyMissing(place, selection, evidence);
    const isAnswer = absenceIsNotMet && shortfall.code === "key_missing";
    return isAnswer ? notMet({ ...shortfall, doubtful: selection.doubtful }) : couldNotRun(shortfall);
  }
  if (selection.values.length === 0) {
    const missing = text(`${place.path} matches nothing`, `${place.path} 没有匹配项`);
    return absenceIsNotMet
      ? notMet({ code: "no_match", missing, doubtful: true })
      : couldNotRun({ code: "no_match", missing });
  }
  return selection.plural ? lazily(selection.values, evidence, judge) : judge(selection.values[0] as Json);
}

function* lazily(values: Json[], evidence: Evidence, judge: (value: Json) => Finding): Iterable<Finding> {
  for (const value of values) {
    evidence.budget.spend(MATCH_COST);
    yield judge(value);
  }
}

export function keyMissing(
  { check, field, path }: PathOf,
  { nearest, scalar }: Selection & { found: false },
  evidence: Evidence,
): Reason {
  if (scalar !== undefined) {
    if (isMeantAsJson(scalar)) return brokenJson(path, scalar);
    const [stem = path] = path.split(/\.\.|\.\*|\[\s*[*?]/);
    return wrongType(stem, scalar, text("a list or an object", "数组或对象"));
  }
  const name = cut(path, 80);
  return {
    code: "key_missing",
    missing: withTopLevelKeys(text(`${name} is not there`, `没有找到 ${name}`), evidence),
    next: nearest
      ? text(
          `Did you mean "${nearest}"? If not, send "${name}" in the evidence.`,
          `是否想写 "${nearest}"？如果不是，请在证据中提供 "${name}"。`,
        )
      : text(`Send "${name}" in the evidence.`, `请在证据中提供 "${name}"。`),
    suggest: nearest === undefined ? undefined : { check, field, value: nearest },
  };
}

/** Appends the evidence's top-level keys to a message about a missing key. */
export function withTopLevelKeys({ en, zh }: Text, { keys }: Evidence): Text {
  const listed = keys.slice(0, LISTED_KEYS).map((key) => cut(key, 40));
  if (keys.length > LISTED_KEYS) listed.push("…");
  return text(
    `${en}; the top-level keys are: ${listed.join(", ") || "(none)"}`,
    `${zh}；现有的顶层键：${listed.join("、") || "（无）"}`,
  );
}

function brokenJson(path: string, source: string): Reason {
  return {
    code: "wrong_type",
    missing: text(
      `${path} leads into text that starts as JSON but is cut short or malformed`,
      `${path} 经过的一段文本以 JSON 开头，却被截断或格式有误`,
    ),
    next: text(
      "Send that text as one complete JSON value (JSON Lines as a list), or use a path that does not lead into it.",
      "请把该文本作为一个完整的 JSON 值提供（JSON Lines 请转为数组），或改用不经过它的路径。",
    ),
    actual: source,
  };
}

export function wrongType(path: string, value: Json, wanted: Text): CouldNotRun {
  const found = typeName(value);
  return couldNotRun({
    code: "wrong_type",
    missing: text(
      `${path} is ${found.en}, where the check needs ${wanted.en}`,
      `${path} 是${found.zh}，而此检查需要${wanted.zh}`,
    ),
    next: text(`Send ${path} as ${wanted.en}.`, `请把 ${path} 作为${wanted.zh}提供。`),
    actual: value,
  });
}

function typeName(value: Json): Text {
  if (value === null) return text("null", " null");
  if (Array.isArray(value)) return text("a list", "数组");
  if (isJsonObject(value)) {
    return Object.hasOwn(value, BINARY_KEY) ? text("a binary file", "二进制文件") : text("an object", "对象");
  }
  if (typeof value === "string") return text("text", "文本");
  return typeof value === "boolean" ? text("a boolean", "布尔值") : text("a number", "数字");
}
