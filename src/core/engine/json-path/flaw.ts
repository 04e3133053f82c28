import { JSONPathError, jsonpath } from "json-p3";
import { cut, type Text, text } from "../../lib/text.ts";
import type { Budget } from "../budget.ts";
import { fromIRegexp } from "../patterns/dialects.ts";
import { patternFlaw } from "../patterns/pattern.ts";
import { parseQuery } from "./parse.ts";
import type { Segment } from "./walk.ts";

/** What is wrong with an RFC 9535 path, worded to follow the field's name. */
export function jsonPathFlaw(path: string, budget: Budget): Text | undefined {
  let segments: Segment[];
  try {
    ({ segments } = parseQuery(path));
  } catch (error) {
    // The parser reports a few malformed paths by errors of other classes.
    const cause = error instanceof JSONPathError ? cut(error.message, 120) : "malformed";
    return text(`is not valid JSONPath: ${cause}.`, `不是合法的 JSONPath：${cause}。`);
  }
  // In RFC 9535 an invalid pattern matches nothing, which would wrongly pass a check for no matches.
  for (const source of segments.flatMap(patternsInSegment)) {
    const flaw = patternFlaw(fromIRegexp(source), budget);
    if (flaw) return text(`has a pattern that ${flaw.en}`, `中有一处${flaw.zh}`);
  }
  return undefined;
}

function patternsInSegment(segment: Segment): string[] {
  return segment.selectors.flatMap((selector) =>
    selector instanceof jsonpath.selectors.FilterSelector ? patternsIn(selector.expression.expression) : [],
  );
}

function patternsIn(expression: jsonpath.expressions.FilterExpression): string[] {
  const syntax = jsonpath.expressions;
  if (expression instanceof syntax.PrefixExpression) return patternsIn(expression.right);
  if (expression instanceof syntax.InfixExpression)
    return [expression.left, expression.right].flatMap(patternsIn);
  if (expression instanceof syntax.FilterQuery) return expression.path.segments.flatMap(patternsInSegment);
  if (!(expression instanceof syntax.FunctionExtension)) return [];
  const [, source] = expression.args;
  return [
    ...expression.args.flatMap(patternsIn),
    ...(source instanceof syntax.StringLiteral ? [source.value] : []),
  ];
}
