import * as z from "zod";
import { Refusal } from "../../codes/refusal.ts";
import { invalid, nameAdvice, unknownName, validate } from "../../codes/validate.ts";
import { isJsonObject, type JsonObject } from "../../lib/json.ts";
import { nearest } from "../../lib/nearest.ts";
import { cut, text } from "../../lib/text.ts";
import { type Budget, TooCostly } from "../budget.ts";
import { type Check, KINDS, type SingleCheck } from "../check.ts";
import { isJsonPath } from "../evidence/evidence.ts";
import { isEncodedPng } from "../images/encoded.ts";
import { jsonPathFlaw } from "../json-path/flaw.ts";
import type { Flaw, Kind } from "../kinds/kind.ts";
import { LIMITS } from "../limits.ts";

const code = "invalid_criterion";
const combinationSchema = z.strictObject({ type: z.enum(["all", "any"]), of: z.array(z.unknown()).min(1) });
const COMBINATION_EXAMPLE = { type: "all", of: [{ type: "evidence_present", key: "changelog" }] };

/** Validates a check object, or refuses the whole call: a field that was ignored could be a false pass. */
export function readCheck(sent: unknown, path: string, budget: Budget, depth = 0): Check {
  if (!isJsonObject(sent)) {
    throw invalid(
      { code, path, example: COMBINATION_EXAMPLE.of[0] },
      text("must be a check object.", "必须是检查对象。"),
    );
  }
  const combines = sent.type === "all" || sent.type === "any";
  return combines ? readCombination(sent, path, depth, budget) : readSingleCheck(sent, path, budget);
}

function readCombination(sent: JsonObject, path: string, depth: number, budget: Budget): Check {
  const { type, of } = validate(combinationSchema, sent, { code, path, example: COMBINATION_EXAMPLE });
  if (depth === LIMITS.nesting) {
    const most = LIMITS.nesting;
    throw invalid(
      { code, path },
      text(`nests "all" and "any" over ${most} deep.`, `的 "all"/"any" 嵌套超过 ${most} 层。`),
    );
  }
  return { type, of: of.map((part, index) => readCheck(part, `${path}.of[${index}]`, budget, depth + 1)) };
}

function readSingleCheck(sent: JsonObject, path: string, budget: Budget): SingleCheck {
  const kind = typeof sent.type === "string" ? KINDS.get(sent.type) : undefined;
  if (!kind) throw misspeltField(sent, path) ?? unknownType(sent, `${path}.type`);
  const place = { code, path, example: kind.example.check } as const;
  const check = validate(kind.schema, withOwnPathField(sent, kind, path), place) as SingleCheck;
  const flaw = findFlaw(check, kind, budget);
  if (flaw) throw invalid({ ...place, path: `${path}.${flaw.field}` }, flaw.problem);
  return check;
}

function findFlaw(check: SingleCheck, kind: Kind, budget: Budget): Flaw | undefined {
  try {
    return kind.flaw?.(check, budget) ?? pathFlaw(check, budget);
  } catch (error) {
    if (!(error instanceof TooCostly)) throw error;
    throw new Refusal("too_large", {
      path: "criteria",
      message: text(
        "The patterns and schemas in the criteria are too large to compile in one call.",
        "标准中的模式和 schema 过大，无法在一次调用中编译。",
      ),
    });
  }
}

/**
 * `key` and `path` are interchangeable, so this renames the one that was sent to the one in the kind's
 * schema.
 */
function withOwnPathField(sent: JsonObject, { schema: { shape } }: Kind, path: string): JsonObject {
  const [own, alias] = "key" in shape ? ["key", "path"] : ["path", "key"];
  if (!(own in shape) || !(alias in sent)) return sent;
  const { [alias]: value, ...rest } = sent;
  if (own in sent && sent[own] !== value) {
    const problem = text(
      `means the same as "${own}": send only one.`,
      `与 "${own}" 含义相同，只能给出一个。`,
    );
    throw invalid({ code, path: `${path}.${alias}` }, problem);
  }
  return { ...rest, [own]: value ?? null };
}

export const PATH_FIELDS = ["key", "path", "other"] as const;

/** The evidence paths in a check. `reference` counts as a path unless it is an inline PNG. */
export function pathsIn(check: Partial<Record<string, unknown>>): { field: string; path: string }[] {
  const paths: { field: string; path: string }[] = [];
  for (const field of PATH_FIELDS) {
    const path = check[field];
    if (typeof path === "string") paths.push({ field, path });
  }
  const { reference } = check;
  if (typeof reference === "string" && !isEncodedPng(reference))
    paths.push({ field: "reference", path: reference });
  return paths;
}

function pathFlaw(check: SingleCheck, budget: Budget): Flaw | undefined {
  for (const { field, path } of pathsIn(check)) {
    if (!isJsonPath(path)) continue;
    const problem = jsonPathFlaw(path, budget);
    if (problem) return { field, problem };
  }
  return undefined;
}

/** For an object with no `type`: the error for a misspelt `type`, `text` or `check`, if it has one. */
function misspeltField(sent: JsonObject, path: string): Refusal | undefined {
  const fields = ["type", "text", "check"];
  const slip = Object.keys(sent).find((key) => !fields.includes(key) && nearest(key, fields)?.isMisspelling);
  return slip === undefined || "type" in sent ? undefined : unknownName(slip, fields, { code, path });
}

function unknownType({ type }: JsonObject, path: string): Refusal {
  const name = typeof type === "string" ? cut(type, 60) : undefined;
  return new Refusal(code, {
    path,
    message:
      name === undefined
        ? text(`${path} must name a kind of check.`, `${path} 必须是某种检查的名称。`)
        : text(`"${name}" is not a kind of check.`, `没有名为 "${name}" 的检查。`),
    next: nameAdvice(name ?? "", [...KINDS.keys(), "all", "any"]),
  });
}
