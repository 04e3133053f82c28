import type { Json } from "../../../../lib/json.ts";
import type { JsonFormat } from "../../format.ts";
import { countAt, listAt, textAt, valueAt } from "../../json-fields.ts";
import type { Analysis, Problem } from "../problems.ts";

const NO_PROBLEM = new Set(["pass", "notApplicable", "informational"]);

/** SARIF 2.1.0. The numbers in the comments are sections of its specification. */
export const sarif: JsonFormat<Analysis> = {
  name: "SARIF",
  syntax: "json",
  sign: /"\$schema"\s*:\s*"[^"]{0,200}sarif|"runs"\s*:\s*(?:\[|null)/,
  read(object): Analysis | undefined {
    const runs = listAt(object, "runs");
    const isSarif =
      /sarif/i.test(textAt(object, "$schema") ?? "") ||
      (object.version === "2.1.0" && object.runs !== undefined) ||
      valueAt(runs[0], "tool", "driver") !== undefined;
    if (!isSarif) return undefined;
    return {
      problems: runs.flatMap(problemsOf),
      isIncomplete: runs.length === 0 || runs.some(isIncomplete),
    };
  },
};

/** A run with no `results` analysed nothing (3.14.23). An error in the tool also fails it (3.20.21). */
function isIncomplete(run: Json): boolean {
  const hasFailed = (invocation: Json): boolean =>
    valueAt(invocation, "executionSuccessful") === false ||
    ["toolExecutionNotifications", "toolConfigurationNotifications"].some((key) =>
      listAt(invocation, key).some((notice) => textAt(notice, "level") === "error"),
    );
  return (
    !Array.isArray(valueAt(run, "results")) ||
    valueAt(run, "externalPropertyFileReferences", "results") !== undefined ||
    listAt(run, "invocations").some(hasFailed)
  );
}

function problemsOf(run: Json): Problem[] {
  const configuredLevel = configuredLevels(run);
  return listAt(run, "results")
    .filter(isOpenProblem)
    .flatMap((result): Problem[] => {
      const rule = textAt(result, "ruleId") ?? textAt(result, "rule", "id");
      // Only a failure has a level by default (3.27.10).
      const isFailure = (textAt(result, "kind") ?? "fail") === "fail";
      const level =
        textAt(result, "level") ?? (isFailure ? (configuredLevel(result, rule) ?? "warning") : "none");
      if (level === "none") return [];
      const place = valueAt(listAt(result, "locations")[0], "physicalLocation");
      return [
        {
          level: level === "warning" || level === "note" ? level : "error",
          rule,
          message: textAt(result, "message", "text"),
          file: textAt(place, "artifactLocation", "uri"),
          line: countAt(place, "region", "startLine"),
        },
      ];
    });
}

/** False for a result that is no problem, is gone since the baseline, or has a suppression that is in force. */
function isOpenProblem(result: Json): boolean {
  const isSuppressed = listAt(result, "suppressions").some(
    (one) => (textAt(one, "status") ?? "accepted") === "accepted",
  );
  return (
    !isSuppressed &&
    textAt(result, "baselineState") !== "absent" &&
    !NO_PROBLEM.has(textAt(result, "kind") ?? "")
  );
}

/** Finds the level of a result's rule: as the invocation set it, or else the rule's own default. */
function configuredLevels(run: Json): (result: Json, ruleId: string | undefined) => string | undefined {
  const [driver, extensions] = [valueAt(run, "tool", "driver"), listAt(run, "tool", "extensions")];
  const rules = [driver, ...extensions].flatMap((component) => listAt(component, "rules"));
  const byId = new Map(rules.map((rule) => [textAt(rule, "id"), rule]));
  const overridden = new Map(
    listAt(run, "invocations")
      .flatMap((invocation) => listAt(invocation, "ruleConfigurationOverrides"))
      .map((override) => {
        const indexed = listAt(driver, "rules")[countAt(override, "descriptor", "index") ?? -1];
        return [
          textAt(override, "descriptor", "id") ?? textAt(indexed, "id"),
          textAt(override, "configuration", "level"),
        ];
      }),
  );
  return (result, ruleId) => {
    const component = extensions[countAt(result, "rule", "toolComponent", "index") ?? -1] ?? driver;
    const index = countAt(result, "ruleIndex") ?? countAt(result, "rule", "index") ?? -1;
    // An id may name a part of its rule, as "CA5350/md5" does (3.52.4).
    const rule =
      listAt(component, "rules")[index] ?? byId.get(ruleId) ?? byId.get(ruleId?.replace(/\/[^/]*$/, ""));
    return overridden.get(textAt(rule, "id") ?? ruleId) ?? textAt(rule, "defaultConfiguration", "level");
  };
}
