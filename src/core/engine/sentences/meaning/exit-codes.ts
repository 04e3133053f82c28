// In a sentence, an exit code stands for a job only if the command line lets that job's failure through.
import { cut, type Text, text } from "../../../lib/text.ts";
import { commandResult } from "../../evidence/command.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import type { Reason } from "../../finding.ts";
import type { Job } from "../../inventory/jobs.ts";
import { isCheck, plainLine, readLine, stepsOfJob } from "../../inventory/shell/line.ts";
import type { ShellStep } from "../../inventory/shell/steps.ts";
import { canonical, scriptOf } from "../words/command-lines.ts";
import { blocked, type Fields, type Part } from "./draft.ts";
import { checkOnKey, type Key, missingEvidence } from "./keys.ts";

/** What a sentence asks an exit code to stand for. */
export interface Asked {
  job?: Job;
  /** The command line, where the sentence spells it out. */
  line?: string;
  /** The job whose report is in the output, and is judged in place of the exit code. */
  reported?: Job;
}

/** A check on a result's exit code, unless that code says nothing of what was asked. */
export function onResult(result: Key, asked: Asked, fields: Fields, evidence: Evidence): Part {
  const part = checkOnKey(result, fields);
  const obstacle = hiddenExitCode(result, asked, evidence);
  return obstacle ? blocked(part, obstacle) : part;
}

/** A blocked check that asks for a command's result, which the evidence lacks. */
export function noResult(command: string, fields: Fields, evidence: Evidence): Part {
  const path = scriptOf(command);
  const sample = JSON.stringify({
    [path]: { ...(path !== command && { command }), exit_code: 0, output: "..." },
  });
  return missingEvidence(
    { ...fields, path },
    text("result of that command", "该命令的结果"),
    text(`Run it and send its result, as in ${sample}.`, `请运行该命令并提供结果，如 ${sample}。`),
    evidence,
  );
}

export function hiddenExitCode(result: Key, asked: Asked, evidence: Evidence): Reason | undefined {
  const ran = commandResult(result.value ?? null, evidence)?.command ?? asked.line;
  const steps = ran === undefined ? [] : readLine(ran, evidence);
  const wanted = stepsAskedAbout(steps, asked);
  const hiddenBy = wanted.find((step) => step.hiddenBy)?.hiddenBy;
  if (hiddenBy) return hidden(result.path, hiddenBy, plainLine(steps, wanted));
  const { job, reported } = asked;
  const doesJob = ({ sort, does }: ShellStep): boolean =>
    sort === "program" && (job === "other" || !does.includes("other"));
  const onlyInquires = steps.some(({ sort }) => sort === "inquiry") && !wanted.some(doesJob);
  return job && !reported && onlyInquires ? inquiry(result.path) : undefined;
}

function stepsAskedAbout(steps: readonly ShellStep[], { job, line, reported }: Asked): ShellStep[] {
  if (reported) return job ? [] : steps.filter((step) => isCheck(step) && !step.does.includes(reported));
  if (line === undefined) return stepsOfJob(steps, job);
  // In a quoted line, pipes are intended (`./app --list | grep new`), but they still may not hide a known
  // check.
  return steps.filter(
    (step) => isCheck(step) || (steps.length > 1 && canonical(step.source ?? "") === canonical(line)),
  );
}

function hidden(path: string, hiddenBy: string, instead: string | undefined): Reason {
  const cause: Text =
    hiddenBy === "?"
      ? text("Its command line could not be followed.", "无法解析它的命令行。")
      : text(
          `With \`${hiddenBy}\`, the line can exit with 0 though the job failed.`,
          `由于 \`${hiddenBy}\`，即使任务失败，这行命令也可能以 0 退出。`,
        );
  const line = instead && cut(instead, 300);
  return {
    code: "exit_code_hidden",
    missing: text(
      `${path} is the result of a command line that can hide a failure`,
      `${path} 的命令行可能掩盖失败`,
    ),
    next: line
      ? text(
          `${cause.en} Run \`${line}\` instead, and send that result.`,
          `${cause.zh}请改为运行 \`${line}\`，并提交它的结果。`,
        )
      : text(
          `${cause.en} Run the job's own command by itself, in a way that lets it fail, and send that result.`,
          `${cause.zh}请单独运行该任务的命令，使它能够如实失败，并提交它的结果。`,
        ),
  };
}

function inquiry(path: string): Reason {
  return {
    code: "exit_code_hidden",
    missing: text(
      `${path} only asks a tool about itself, and does no job`,
      `${path} 只是查询工具自身的信息，没有执行任务`,
    ),
    next: text(
      "Run the tool on the project, with no option such as --version or --help, and send that result.",
      "请对项目实际运行该工具，不要带 --version、--help 之类的选项，并提交它的结果。",
    ),
  };
}
