import { cut, text } from "../lib/text.ts";
import { isNegated, type SingleCheck } from "./check.ts";
import { pathsIn } from "./criteria/read-check.ts";
import { commandResult } from "./evidence/command.ts";
import type { Evidence } from "./evidence/evidence.ts";
import { isAtOrUnder, selectPath } from "./evidence/path.ts";
import { type CouldNotRun, couldNotRun } from "./finding.ts";

/**
 * Why a check can't be met, if it read a value that the request lists as `too_long` and sends part of.
 * The rest may hold what the check forbids. An exit code, or text that was found, holds whatever the rest is.
 */
export function sentInPart(check: SingleCheck, evidence: Evidence): CouldNotRun | undefined {
  const { unreadable } = evidence.declared;
  if (!unreadable || check.type === "exit_code" || (check.type === "text_contains" && !isNegated(check))) {
    return undefined;
  }
  const paths = pathsIn(check).map(({ path }) => path.replace(/^\$\.?/, ""));
  const key = Object.keys(unreadable).find(
    (key) =>
      unreadable[key] === "too_long" &&
      paths.some((path) => isAtOrUnder(path, key)) &&
      isPartOfValue(key, evidence),
  );
  if (key === undefined) return undefined;
  const name = cut(key, 80);
  return couldNotRun({
    code: "unaccounted_evidence",
    missing: text(`only part of ${name} was sent`, `${name} 只提供了一部分`),
    next: text(`Send all of ${name}, and check again.`, `请提供完整的 ${name}，再重新检查。`),
  });
}

/** A command's result that leaves its output out altogether holds nothing partial. */
function isPartOfValue(key: string, evidence: Evidence): boolean {
  const selection = selectPath(key, evidence);
  const result = selection.found ? commandResult(selection.values[0] ?? null, evidence) : undefined;
  return selection.found && (!result || result.output !== undefined);
}
