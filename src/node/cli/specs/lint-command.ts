import { bindCommand } from "../../../core/engine/change/proof.ts";
import { cut } from "../../../core/lib/text.ts";
import {
  type Paint,
  paintForOutput,
  print,
  printable,
  printJson,
  type Style,
} from "../../system/terminal.ts";
import { readJob } from "../check/read-job.ts";
import { defineCommand } from "../command.ts";
import { lintCriteria, type SpecLintItem } from "./lint.ts";

const HELP = `Lists each criterion with how it would be judged, and suggests tests for those that are unproved.
It runs nothing, so it gives no verdict.

Usage: nodcheck lint [FILE] [options]

FILE is nodcheck.json (the default), a spec, a list, or a part of one, such as PRD.md#Acceptance.

  read      Its own words are a check.
  bound     nodcheck.bindings.json ties it to tests or a check.
  cited     A test has its id in its name, or it is a scenario and the project defines steps.
  manual    It is left to a person.
  unproved  Nothing would judge it. A suggested test is no proof until it is bound and run.

Options:
  -c, --criterion SENTENCE  Read this sentence, after those of any FILE. Repeatable.
  --json                    Print JSON.
  -h, --help                Print this help.`;

const LONGEST_TEXT = 160;
const STYLES: Record<SpecLintItem["status"], Style> = {
  read: "green",
  bound: "green",
  cited: "green",
  manual: "dim",
  unproved: "red",
};

export const lintCommand = defineCommand({
  name: "lint",
  help: HELP,
  operands: 1,
  options: { criterion: { type: "string", short: "c", multiple: true } },
  async run({ criterion, json }, [source]) {
    const result = await lintCriteria(await readJob({ source, criterion, offline: true }));
    if (json) printJson(result);
    else print(showLint(result.items, paintForOutput()));
    return 0;
  },
});

function showLint(items: readonly SpecLintItem[], paint: Paint): string {
  const lines = items.flatMap((item, at) => [
    ...(item.file !== undefined && item.file !== items[at - 1]?.file
      ? [paint("bold", printable(`${item.file}`))]
      : []),
    ...showItem(item, paint),
  ]);
  const counts = Object.keys(STYLES).flatMap((status) => {
    const count = items.filter((item) => item.status === status).length;
    return count > 0 ? `${count} ${status}` : [];
  });
  return [...lines, "", counts.join(", "), ...nextStep(items).map(printable)].join("\n");
}

function showItem(
  { id, text, status, tests = [], suggestions, problem }: SpecLintItem,
  paint: Paint,
): string[] {
  const details = [
    ...tests.map((name) => `"${name}"`),
    ...(problem ? [problem] : []),
    ...suggestions.map((name) => `maybe "${name}"`),
  ];
  const title = `${paint(STYLES[status], status.padEnd(8))}  ${printable(`${id}  ${cut(text, LONGEST_TEXT)}`)}`;
  return [title, ...details.map((detail) => `${" ".repeat(12)}${paint("dim", printable(detail))}`)];
}

function nextStep(items: readonly SpecLintItem[]): string[] {
  const { cite, bind } = items.find((item) => item.bind) ?? {};
  if (!bind) return [];
  return [`To prove one, write a test with "${cite}" in its name, or tie one:`, `  ${bindCommand({ bind })}`];
}
