import type * as z from "zod";
import { nearest } from "../lib/nearest.ts";
import { cut, inEachLang, type Text, text } from "../lib/text.ts";
import { ERROR_CODES, type ErrorCode } from "./catalogue.ts";
import { Refusal } from "./refusal.ts";

interface FieldLocation {
  code: ErrorCode;
  /** Where the value stands in the request. Empty for the request itself. */
  path: string;
  /** A valid value, shown beside the fix. */
  example?: unknown;
}

/** Parses a value or refuses it, naming the place and the fix. Messages quote names, never values. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  place: FieldLocation,
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  // A misspelt field also makes the right one look absent: the misspelling is the better thing to report.
  const { issues } = schema.safeParse(value, { reportInput: true }).error ?? result.error;
  const issue = (issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0]) as z.core.$ZodIssue;
  const path = joinPath(place.path, issue.path);
  if (issue.code === "unrecognized_keys") {
    throw unknownName(issue.keys[0] ?? "", fieldsAt(schema, issue.path), { ...place, path });
  }
  throw invalid({ ...place, path }, describe(issue));
}

/** A refusal that reads "<path> <problem>", such as "criteria[0].min is required." */
export function invalid({ code, path, example }: FieldLocation, problem: Text): Refusal {
  const subject = path ? text(`${path} `, `${path} `) : text("The body ", "请求体");
  const shown = JSON.stringify(example);
  const like = text(`Write it like this: ${shown}`, `请参照此写法：${shown}`);
  return new Refusal(code, {
    path,
    message: inEachLang((lang) => `${subject[lang]}${problem[lang]}`),
    next: [example === undefined ? ERROR_CODES[code].fix : like],
  });
}

/** Suggests the nearest valid name, and lists all the valid ones. */
export function nameAdvice(name: string, valid: readonly string[]): Text[] {
  const near = nearest(name, valid)?.name;
  const all = text(`Valid names: ${valid.join(", ")}.`, `可用的名称：${valid.join("、")}。`);
  return near ? [text(`Did you mean "${near}"?`, `是否想写 "${near}"？`), all] : [all];
}

/** For `.refine`: carries the problem in both languages. */
export function problem(en: string, zh: string): { params: { problem: Text } } {
  return { params: { problem: text(en, zh) } };
}

export function unknownName(key: string, valid: readonly string[], { code, path }: FieldLocation): Refusal {
  const name = cut(key, 60);
  const near = nearest(key, valid)?.name;
  return new Refusal(code, {
    path: joinPath(path, [name]),
    message: text(
      `"${name}" is not a field here${near ? `; the nearest is "${near}"` : ""}.`,
      `此处没有字段 "${name}"${near ? `，最接近的是 "${near}"` : ""}。`,
    ),
    next: nameAdvice(key, valid),
  });
}

function joinPath(base: string, steps: readonly PropertyKey[]): string {
  const tail = steps.map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`)).join("");
  return `${base}${tail}`.replace(/^\./, "");
}

interface Definition {
  shape?: Record<PropertyKey, z.ZodType>;
  innerType?: z.ZodType;
  element?: z.ZodType;
  out?: z.ZodType;
}

/** The field names of the object schema at `path`, looking through wrappers such as `optional` and `pipe`. */
function fieldsAt(schema: z.ZodType | undefined, path: readonly PropertyKey[]): string[] {
  if (!schema) return [];
  const { shape, innerType, element, out } = schema.def as Definition;
  if (innerType ?? out) return fieldsAt(innerType ?? out, path);
  const [step, ...rest] = path;
  return step === undefined ? Object.keys(shape ?? {}) : fieldsAt(element ?? shape?.[step], rest);
}

const TYPE_NAMES: Readonly<Record<string, Text>> = {
  string: text("a string", "字符串"),
  number: text("a number", "数字"),
  int: text("a whole number", "整数"),
  boolean: text("true or false", " true 或 false"),
  array: text("a list", "数组"),
  object: text("a JSON object", " JSON 对象"),
};

const UNITS: Readonly<Record<string, Text>> = {
  string: text(" characters", " 个字符"),
  array: text(" entries", " 项"),
};

function describe(issue: z.core.$ZodIssue): Text {
  if (issue.code === "custom" && issue.params?.problem) return issue.params.problem;
  if (issue.input === undefined) return text("is required.", "是必填项。");
  switch (issue.code) {
    case "invalid_type": {
      const type = TYPE_NAMES[issue.expected] ?? text(issue.expected, issue.expected);
      return text(`must be ${type.en}.`, `必须是${type.zh}。`);
    }
    case "invalid_value":
      return text(
        `must be one of: ${issue.values.join(", ")}.`,
        `必须是以下之一：${issue.values.join("、")}。`,
      );
    case "too_small":
      if (issue.minimum === 1 && UNITS[issue.origin]) return text("must not be empty.", "不能为空。");
      return bound(
        issue.inclusive ? text("at least", "不得少于") : text("more than", "必须大于"),
        issue.minimum,
        issue,
      );
    case "too_big":
      return bound(
        issue.inclusive ? text("at most", "不得超过") : text("less than", "必须小于"),
        issue.maximum,
        issue,
      );
    default:
      return text("is not in a valid form.", "的格式不正确。");
  }
}

function bound(relation: Text, limit: number | bigint, { origin }: { origin: string }): Text {
  const unit = UNITS[origin];
  return text(
    `must ${unit ? "have" : "be"} ${relation.en} ${limit}${unit?.en ?? ""}.`,
    `${relation.zh} ${limit}${unit?.zh ?? ""}。`,
  );
}
