// Patterns for failure in any program's output. A passing test may print some of these, so the weaker a
// pattern, the fewer places in a log where it counts.

/** Only a failing process, or the tool that started it, writes these. They count anywhere in a log. */
export const CRASH = anyLine([
  /npm (?:ERR!|error) (?:code (?:ELIFECYCLE|\d)|Lifecycle script|Test failed|command failed|Missing script)/,
  /\s?(?:ELIFECYCLE|ERR_PNPM_RECURSIVE_\w+)\s/,
  /error Command failed with (?:exit code|signal)/,
  /g?make(?:\[\d+\])?: \*\*\* /,
  /(?:##\[error\]|Error: )Process completed with exit code [1-9]/,
  /Node\.js v\d+\.\d+\.\d+$/,
  /(?:Fatal Python error|FATAL ERROR): /,
  /Segmentation fault(?: \(core dumped\)|: 11)?$/,
  // Runners that died before printing anything that identifies them.
  /error: could not compile `|ImportError while loading conftest| ?Exception during run: /,
  /.{0,200}<(?:testsuites? [^<>]{0,400}(?:failures|errors)="[1-9]|failure (?:message|type)=)/, // JUnit, inside a line
]);

const TESTS =
  "(?:sub)?(?:tests?|specs?|examples?|scenarios?|steps?|suites?|cases?|assertions?|checks?|tasks?|targets?|runs?)";
/** "2 failed", "2 of 9 tests failed" or "Failures: 2", but not the "3 Failed" in "Passed: 3 Failed: 0". */
const FAILURE_COUNT = new RegExp(
  [
    `(?<![\\w.:/=-]|[:=] {1,9})[1-9]\\d*(?:(?:/| of | out of )\\d+)?(?: ${TESTS}){0,2}(?: (?:has|have))? (?:fail(?:s|ed|ing|ures?)?|errored)(?![\\w-]|\\.\\w| *[:=] *\\d)`,
    `[a-z]: +[1-9]\\d* fail(?:ed|ing|ures?)\\b(?! *[:=] *\\d)`,
    `(?<![\\w-]|expected |max[ _])(?:num_?)?fail(?:s|ed|ing|ures?)?(?:[ _]?(?:${TESTS}|count))?["']?(?: *[:=>] *["']?| (?=\\d+(?:[,/]| \\||$)))[1-9]\\d*(?![\\w:-]|\\.\\d)`,
    `\\b${TESTS}\\b.{0,80}(?:, [1-9]\\d* errors?\\b|\\berrors?: *[1-9])`,
  ].join("|"),
  "i",
);
/** "失败：2" or "2 个测试失败". */
const CHINESE_FAILURE_COUNT =
  /(?:失[败敗]|未通[过過])[数數]? *[:：] *[1-9]|(?<![\w.])[1-9]\d* ?[个個项項条條]?(?:测试|測試)?(?:用例)? ?(?:失[败敗]|未通[过過])(?! *[:：] *\d)/;
const CHINESE_PASS_COUNT =
  /(?<!未)(?:通[过過]|成功)[数數]? *[:：] *\d|\d ?[个個项項条條]? ?(?:通[过過]|成功)/;
/** The words that a plain summary line is made of. */
const SUMMARY_WORDS = new RegExp(
  `\\b(?:${TESTS}|(?:pass|fail|skip|succe|error|ignor|pend|cancel|abort|complet|execut|total|warn|result|summar|assert|expect|unexpect|doctest|propert|sec|finish|exclud|risk|incomplet|deprecat|flak|time|durat|num)[a-z_]*|in|of|out|with|and|ok|ran|has|have|some|all|files?|todo|info|m?s)\\b`,
  "gi",
);

/** What a task runner or a test runner says of a job that failed, in the shapes that no test's title has. */
const FAILED_TASK = anyLine([
  /(?:\[\w+\] +|\*\* )?(?:BUILD|TESTS?) FAIL(?:ED|URE)\b/,
  /(?:FAILURES|ERRORS)!$|Result: FAIL$/,
  /> Task \S+ FAILED$/, // Gradle
  /Failed: +\S+#\S+| ?ERROR +run failed/, // Turborepo
  />? +NX +.{0,200} failed$|Failed tasks:$|lerna ERR!/,
  /(?:error|task|ERROR): (?:Recipe|script|Failed to run task|Job failed|failed to (?:solve|build))\b/, // just, Bun, Task, GitLab, Docker
  /.{0,200}\bexited with (?:exit )?(?:code|status) [1-9]\d*\.?$/,
  /\/\/\S+ +(?:FAILED|TIMEOUT|NO STATUS)\b/, // Bazel
  / *[\w.-]+: FAIL code -?\d| *evaluation failed :\(|nox > Session \S+ failed/, // tox
  /.{0,40}\bSome tests failed\b/, // Dart
  /[^\d!]{1,30}! *[-:] \D{1,30} {2}[1-9]\d*[,，、]/, // `dotnet test` in any language: the failures come first
  /rake aborted!$|ninja: build stopped/,
  /##\[error\]/,
]);

/** Other wording for a failure, which a passing test might also print. */
const FAILURE_WORDS = new RegExp(
  [
    /^\W{0,9}(?:FAIL(?:ED|URES?)?)(?![\w.-]\w)/.source,
    `^.{0,60}\\b(?:${TESTS}|job|recipe|script|command|build|session)\\b.{0,100} (?:failed|FAILED)(?![\\w/-]|\\.\\w| *[:=] *0)(?<!\\b(?:0|no|none|not)(?: \\w+){0,2} failed)`,
    /^\s*[<{["].*?\b(?:[Ss]tatus|[Oo]utcome|[Rr]esult|state)"? *[:=] *["'](?:[Ff]ail|FAIL|broken)/.source,
  ].join("|"),
);

/** What a shell, an interpreter or a runner says when a step could not start, so that it left no run to read. */
const NOT_STARTED = anyLine([
  /(?:\S*\/)?(?:-?[a-z]{0,2}sh|env|\S+\.sh): .{0,300}(?:not found|[Nn]o such file|[Pp]ermission denied|[Cc]an(?:'t|not) (?:open|cd|execute))/,
  /.{0,200}\bis not recognized as (?:an internal or external command|(?:the|a) name of a cmdlet)/,
  /\S*python[\d.]*(?:\.exe)?: (?:No module named|can't open file) /,
  /(?:Error: )?No test(?:s| files) found\b.*(?:exiting with code [1-9]|: )|ERROR: (?:file or directory )?not found: |Could not find '/,
]);

/** A line of XML or JSON that shows the document to be a test report, in whatever format. */
export const TEST_DOCUMENT =
  /^(?:<\?xml [^>]*>)?<(?:[\w.:-]*(?:test|suite|failsafe)|robot\b|catch)|^\s*(?:[{[].*?)?"(?:test(?:s|_?cases)|suites|specs|scenarios|steps|examples)": *\[/i;

/** Lines that a passing test may print, but which mean trouble once the last run is over. */
export const TRAILING_ERROR = anyLine([
  /Traceback \(most recent call last\)/,
  / +at .*:\d+:\d+\)?$/,
  /(?:[A-Z]\w+Error|panic|fatal error): /,
  /(?:\(node:\d+\) )?(?:Unhandled|Uncaught)/,
  /npm (?:ERR!|error)/,
  /(?:Killed|Terminated|Aborted|Interrupted|KeyboardInterrupt|\^C)(?:$|:| \()/,
  /\S+: line \d+: +\d+ (?:Killed|Aborted|Segmentation)/,
  /(?:\w+ ){0,2}[Ee]xit(?:ed with)?[ _](?:code|status)[:=]? ?[1-9]\d*\.?$/,
  /ERROR: Coverage for /,
]);

/** A fast pre-filter: every line that `failureIn` matches has one of these, and most lines have none. */
const HINT =
  /fail|broken|err(?:or|!)|exited|aborted|stopped|TIMEOUT|NO STATUS|found|find|denied|no such|can(?:'t|not)|recognized|no module|失[败敗]|未通|! *[-:] /i;

/**
 * Classifies a line that reports a failure. A `verdict` (a summary or a failed task) counts anywhere outside
 * a test run. A `mention` counts only where no test can have printed it.
 */
export function failureIn(line: string): "verdict" | "mention" | undefined {
  if (!HINT.test(line)) return undefined;
  if (NOT_STARTED.test(line)) return "mention";
  if (FAILED_TASK.test(line)) return "verdict";
  if (FAILURE_COUNT.test(line)) return isSummary(line) ? "verdict" : "mention";
  if (CHINESE_FAILURE_COUNT.test(line)) return CHINESE_PASS_COUNT.test(line) ? "verdict" : "mention";
  return FAILURE_WORDS.test(line) ? "mention" : undefined;
}

/** Whether a line has only counts, or also counts passes, or is emphasized as in `*** 2 failures`. */
function isSummary(line: string): boolean {
  const otherWords = line.replace(SUMMARY_WORDS, "").match(/[a-z]{2,}/gi)?.length ?? 0;
  return (
    otherWords === 0 ||
    /^\*{3} |\d FAILED|FAIL \d/.test(line) ||
    /\b(?:pass(?:ed|es|ing)?|succeeded|total|tests|assertions)["']? *[:=] *["']?\d|\d (?:pass(?:ed|es|ing)|succeeded|assertions)\b/i.test(
      line,
    )
  );
}

function anyLine(patterns: RegExp[]): RegExp {
  return new RegExp(`^(?:${patterns.map(({ source }) => source).join("|")})`);
}
