import { ITEM_CODES } from "../../codes/catalogue.ts";
import { inEachLang, type Text, text } from "../../lib/text.ts";
import { type CouldNotRun, couldNotRun, type Reason } from "../finding.ts";
import type { CommandFact, TestGroup } from "./test-groups.ts";

export type LocatedFindings = NonNullable<Reason["findings"]>;

const NO_LEAD = text("", "");
const THE_RUN = text("the test run ", "测试运行");
const IN_A_COPY = text("in the copy: ", "在副本中：");
const ONLY_IN_COPIES = text(
  'passes here, but fails in a scratch copy of the same files. If it needs an ignored file, list that in "keep" in nodcheck.json',
  '在这里通过，但在相同文件的临时副本中失败。如果它需要被忽略的文件，请把该文件列入 nodcheck.json 的 "keep"',
);
const IGNORED = text("fails, but its command now exits with 0", "会失败，但它的命令现在以 0 退出");

/** One finding for each test that the group lists, and one for the rest. `lead` goes before a test's own message. */
export function testFindings(
  group: TestGroup & { failure_ignored?: boolean },
  message: Text,
  lead = NO_LEAD,
): LocatedFindings {
  if (group.failure_ignored) return findingsOf(group, IGNORED, lead);
  return group.only_in_copies
    ? findingsOf(group, ONLY_IN_COPIES, IN_A_COPY)
    : findingsOf(group, message, lead);
}

function findingsOf({ count, listed, disclose }: TestGroup, message: Text, lead: Text): LocatedFindings {
  const findings: LocatedFindings = listed.map(({ file, line, name, message: said, disclose: own }) => ({
    file,
    line,
    test: name,
    message: file || name ? message : inEachLang((lang) => `${THE_RUN[lang]}${message[lang]}`),
    detail: said ? inEachLang((lang) => `${lead[lang]}${said}`) : undefined,
    disclose: own ?? disclose,
  }));
  const rest = count - listed.length;
  if (rest <= 0) return findings;
  return [
    ...findings,
    { message: text(`${rest} more: each ${message.en}`, `另有 ${rest} 个：${message.zh}`), disclose },
  ];
}

/** `where` completes the sentence "`npm test` exits with 1 …", by saying in which run. */
export function commandFinding(
  { command, exit_code, message, stopped_early }: CommandFact,
  where: Text,
): LocatedFindings[number] {
  if (stopped_early) {
    return {
      message: text(
        `\`${command}\` may have stopped at an old failure, before all its tests ran`,
        `\`${command}\` 可能在原有的失败处停止，没有运行全部测试`,
      ),
      detail: inEachLang(() => stopped_early),
    };
  }
  return {
    message: text(
      `\`${command}\` exits with ${exit_code} ${where.en}`,
      `${where.zh}，\`${command}\` 的退出码为 ${exit_code}`,
    ),
    detail: message ? inEachLang(() => message) : undefined,
  };
}

export function notIsolatedBecause(why: string): CouldNotRun {
  const { meaning: missing } = ITEM_CODES.not_isolated;
  return couldNotRun({ code: "not_isolated", missing, findings: [{ message: inEachLang(() => why) }] });
}

export function noTestCommand(): CouldNotRun {
  return couldNotRun({ code: "no_test_command", missing: ITEM_CODES.no_test_command.meaning });
}

export function baseGaveNoResult(findings: LocatedFindings, disclose: string[] | undefined): CouldNotRun {
  const { meaning } = ITEM_CODES.base_no_result;
  return couldNotRun({
    code: "base_no_result",
    missing: meaning,
    findings: (findings.length > 0 ? findings : [{ message: meaning }]).map((finding) => ({
      ...finding,
      disclose,
    })),
  });
}
