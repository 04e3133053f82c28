import type { MarkerSort } from "../../../core/engine/change/facts/markers.ts";

/** Most tools spell their directive alike: `eslint-disable`, `type: ignore`, `rubocop:disable`, `@ts-nocheck`. */
const USUAL = String.raw`@?[a-z][a-z\d-]*(?:-|: ?)(?:disable|ignore|nocheck|expect-error|suppress|fixme|skip-file|file-ignore)(?:-[\w-]+)?`;
const OTHERS = [
  "(?:(?:ruff|flake8): ?)?[nN][oO][qQ][aA]",
  String.raw`nolint|NOLINT\w*|nosec|NOSONAR|nosemgrep|noinspection|\$Flow(?:FixMe|ExpectedError|Ignore)|@noflow`,
  "shellcheck disable|ReSharper disable|ignore(?:_for_file)?(?=: [a-z]+_)|CHECKSTYLE[:.] ?OFF|NOPMD",
  // A rule that is turned off in a comment.
  String.raw`eslint(?=\s.*:\s*\[?["']?(?:off|0|warn|1)\b)|pyright(?=:.*(?:=\s*(?:false|none)|basic))|mypy(?=:.*(?:\ballow[-_]|=\s*[Ff]alse))`,
];
/** A directive starts a comment, or a later comment on the same line. A sentence that names one is not one. */
const DIRECTIVE = new RegExp(
  String.raw`(?:^(?:/\*+|/{3})\s*|(?:#|//)\s*|^/\*[\s*]*)(?<name>${USUAL}|${OTHERS.join("|")})(?![\w-])(?<rest>[^#\n]*)`,
  "g",
);
/**
 * Look-alikes to ignore: directives of formatters, spell checkers and coverage tools, and prose
 * ("auto-disable").
 */
const OTHER_TOOLS =
  /^@?(?:prettier|dprint|deno-fmt|yapf|fmt|isort|c?spell\w*|codespell|typos|vite|webpack|[\w-]*coverage|istanbul|[cv]8|todo|fixme|note|re|auto|git|self|hard|soft|force)\b/;
/** A hyphenated word that runs on into a sentence: "case-ignore match on names". Only Pyre takes a reason so. */
const PROSE = /^(?!\w*lint|pyre)[a-z]+-[a-z]+(?: [A-Za-z']+){3}(?![\w/-])/;
const WHOLE_FILE =
  /nocheck|noflow|(?<!next-)file|-all$|-errors$|^(?:ruff|flake8)|^(?:es|ox|ts|style)lint(?:[-:]disable)?$/;
const RULE_LIST = /^[:=([ ]*[\w@/.-]+(?:\s*,\s*[\w@/.-]+)*/;
/** A directive that could name its rules, and names none, or "all". */
const EVERY_RULE =
  /lint-disable[a-z-]*\s*(?:$|\*\/|--)|\b(?:noqa|nolint\w*|\w+: ?ignore)\b(?!\s*[-:[(])|(?:disable|nolint) ?[:= ] ?all\b/i;

/** Whether the suppression on this line covers every rule. */
export function silencesEveryRule(line: string): boolean {
  return EVERY_RULE.test(line);
}

/** The suppressions in a comment: one for each rule named, so that lengthening a list adds one. */
export function suppressionsIn(comment: string): MarkerSort[] {
  return [...comment.matchAll(DIRECTIVE)].flatMap(({ groups: { name = "", rest = "" } = {} }) => {
    if (OTHER_TOOLS.test(name) || PROSE.test(name + rest) || /^ format\b/.test(rest)) return [];
    const rules = name.startsWith("@ts-") ? 1 : (RULE_LIST.exec(rest)?.[0].split(",").length ?? 1);
    return Array(rules).fill(WHOLE_FILE.test(name) ? "file_suppression" : "suppression");
  });
}
