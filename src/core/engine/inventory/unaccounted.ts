import { cut, joinTexts, type Text, text } from "../../lib/text.ts";
import type { Reason } from "../finding.ts";
import type { Cause, Doubt, Entry } from "./entry.ts";
import type { Job } from "./jobs.ts";

export interface Unaccounted {
  entry: Entry;
  doubt: Doubt;
}

const SHOWN_KEYS = 3;
const SHOWN_CHARACTERS = 60;

/** What follows the key, and what to do about it. */
const CAUSES: Readonly<Record<Cause, { fact: Text; fix: Text }>> = {
  failed: {
    fact: text("is a command that failed", "是一条失败的命令"),
    fix: text("Fix what it reports, and run it again.", "请修复它报告的问题，再重新运行。"),
  },
  exit_code_hidden: {
    fact: text("is a command whose line can hide a failure", "的命令行可能掩盖失败"),
    fix: text("Run it with no pipe, and nothing after it.", "请不要接管道或其他命令，单独运行它。"),
  },
  unknown_format: {
    fact: text(
      "looks like a report or a failure, in a format that can't be read",
      "像是报告或失败信息，但格式无法读取",
    ),
    fix: text(
      "Fix any failure that it shows, and send a report in a known format in its place.",
      "请修复其中显示的失败，并改为提供已知格式的报告。",
    ),
  },
  failure_count: {
    fact: text("admits a failure", "表明存在失败"),
    fix: text("Fix what failed, and check again.", "请修复失败之处，再重新检查。"),
  },
  unreachable: {
    fact: text("is where no path can lead to it", "所在的位置无法用路径表示"),
    fix: text("Send it as text, under a plain key of its own.", "请把它作为文本，放在单独的普通键下。"),
  },
  not_text: {
    fact: text("is output that isn't text", "是非文本的输出"),
    fix: text("Send it as text, unpacked.", "请解压后作为文本提供。"),
  },
  absent: {
    fact: text("is absent", "不存在"),
    fix: text("Have the run write it.", "请让运行生成该文件。"),
  },
  stale: {
    fact: text("was not written by this run", "不是本次运行生成的"),
    fix: text("Have the run write it.", "请让运行生成该文件。"),
  },
  too_long: {
    fact: text("is too long to be read", "过长，无法读取"),
    fix: text("Make the command quieter.", "请减少该命令的输出。"),
  },
};

const JOB_NAMES: Readonly<Record<Job, Text>> = {
  tests: text("the tests", "测试"),
  coverage: text("coverage", "覆盖率"),
  lint: text("lint", "代码检查"),
  typecheck: text("the type check", "类型检查"),
  build: text("the build", "构建"),
  format: text("formatting", "格式检查"),
  other: text("that job", "该任务"),
};

/** Why a claim about all of a job can't be judged. There is at least one cause. */
export function unaccountedShortfall(job: Job, all: readonly Unaccounted[]): Reason {
  const shown = all.slice(0, SHOWN_KEYS).map(({ entry, doubt }) => ({
    key: cut(entry.path, SHOWN_CHARACTERS),
    ...CAUSES[doubt.cause],
  }));
  const facts = joinTexts(
    shown.map(({ key, fact }) => text(`${key} ${fact.en}`, `${key} ${fact.zh}`)),
    text("; ", "；"),
  );
  const more =
    all.length > SHOWN_KEYS
      ? text(` (and ${all.length - SHOWN_KEYS} more)`, `（另有 ${all.length - SHOWN_KEYS} 项）`)
      : text("", "");
  const [{ key, fix }] = shown as [(typeof shown)[number]];
  const { en, zh } = JOB_NAMES[job];
  const sample = `"roles": ${JSON.stringify({ [key]: "data" })}`;
  return {
    code: "unaccounted_evidence",
    missing: text(
      `${facts.en}${more.en}, and neither the evidence nor roles rules out ${en}`,
      `${facts.zh}${more.zh}，而证据和 roles 都不能排除它与${zh}有关`,
    ),
    next: text(
      `${key} may show a failure of ${en}. ${fix.en} Only if it has nothing to do with ${en}, say what it is for in roles (tests, coverage, lint, typecheck, build or data), as in ${sample}.`,
      `${key} 可能显示${zh}未通过。${fix.zh}仅当它与${zh}无关时，才在 roles 中写明它的用途（tests、coverage、lint、typecheck、build 或 data），如 ${sample}。`,
    ),
  };
}
