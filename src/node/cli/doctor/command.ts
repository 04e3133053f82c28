import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { counted } from "../../../core/lib/text.ts";
import { openRepository } from "../../repository/git/repository.ts";
import { paintForOutput, print, printable, printJson, type Style } from "../../system/terminal.ts";
import { defineCommand } from "../command.ts";
import { configsAbove } from "../criteria/locate.ts";
import { adviceAmong, projectsBelow } from "../hook/projects-below.ts";
import type { Diagnosis } from "./diagnosis.ts";
import { examineHooks } from "./hooks.ts";
import { examineProject } from "./project.ts";

const HELP = `Says whether the check and your coding agents' hooks would work here, and how to mend what wouldn't.
It tries each command in a scratch copy, and starts each hook as its host would.

Usage: nodcheck doctor [options]

Options:
  --no-try    Leave the project's commands untried.
  --json      Print JSON.
  -h, --help  Print this help.

Exit status: 0 it would work, 1 something wouldn't.`;

const MARKS: Record<Diagnosis["state"], [Style, string]> = {
  ok: ["green", "✓"],
  note: ["dim", "○"],
  warning: ["yellow", "!"],
  problem: ["red", "✗"],
};

export const doctorCommand = defineCommand({
  name: "doctor",
  help: HELP,
  operands: 0,
  options: { "no-try": { type: "boolean" } },
  async run({ "no-try": skipsTrial = false, json }) {
    const [config] = configsAbove(".");
    if (config) process.chdir(dirname(config));
    const project = config ? await examineProject(skipsTrial) : await examineBelow(skipsTrial);
    const checks = [...project.diagnoses, ...(await examineHooks(project.limits))];
    const problems = checks.filter(({ state }) => state === "problem").length;
    const warnings = checks.filter(({ state }) => state === "warning").length;
    const allWell =
      warnings === 0 ? "No problem was found." : `It would work, but mind ${counted(warnings, "warning")}.`;
    const paint = paintForOutput();
    const lines = checks.map(({ state, message }) => `${paint(...MARKS[state])} ${printable(message)}`);
    if (json) printJson({ ok: problems === 0, checks });
    else
      print([...lines, "", problems === 0 ? allWell : `${counted(problems, "problem")} to mend.`].join("\n"));
    return problems === 0 ? 0 : 1;
  },
});

/**
 * With no nodcheck.json here, examines the only project below, as the hook would. The working folder is then
 * restored, since the agents' settings are read from it.
 */
async function examineBelow(skipsTrial: boolean): ReturnType<typeof examineProject> {
  const [here, repository] = [process.cwd(), await openRepository(".")];
  const below = "noBase" in repository ? [] : await projectsBelow(repository, here);
  if (below.length > 1) return examineProject(skipsTrial, adviceAmong(below, here));
  process.chdir(below.find(existsSync) ?? here);
  return examineProject(skipsTrial).finally(() => process.chdir(here));
}
