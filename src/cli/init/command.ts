import { readdirSync, writeFileSync } from "node:fs";
import { DEFAULT_TIMEOUT_SECONDS } from "../check/job.ts";
import { defineCommand } from "../command.ts";
import { CONFIG_NAME, type Config } from "../criteria/config.ts";
import { Failure } from "../failure.ts";
import { fileFailure } from "../files.ts";
import { hostSettings } from "../hook/host-settings.ts";
import { print, printJson } from "../terminal.ts";
import { detectCommands } from "./detect.ts";

const HELP = `Writes a nodcheck.json that runs this repository's own tests, linter and build, and prints the
settings that make Claude Code check it before stopping. It never replaces a file.

Usage: nodcheck init [options]

It knows package.json scripts (npm, pnpm, Yarn, Bun), pytest, unittest, Cargo, Go, Maven and Make.

Options:
  --json      Print JSON.
  -h, --help  Print this help.`;

export const initCommand = defineCommand({
  name: "init",
  help: HELP,
  operands: 0,
  options: {},
  async run({ json }) {
    const run = detectCommands();
    const commands = Object.values(run);
    const config = commands.length > 0 ? { criteria: commands.map(criterionFor), run } : starter();
    const content = JSON.stringify(config, null, 2);
    const settings = hostSettings((commands.length + 2) * DEFAULT_TIMEOUT_SECONDS);
    create(`${content}\n`);
    if (json) printJson({ ok: true, file: CONFIG_NAME, config, settings });
    else print(advice(content, commands.length > 0, JSON.stringify(settings, null, 2)));
    return 0;
  },
});

/** This counts the tests where the command prints a report, and reads its exit code where it doesn't. */
function criterionFor(command: string): string {
  return `\`${command}\` succeeds`;
}

function starter(): Config {
  const readme = readdirSync(".").find((name) => /^readme(?:\.\w+)?$/i.test(name)) ?? "README.md";
  return { criteria: ["there is a readme"], files: { readme } };
}

function create(content: string): void {
  try {
    writeFileSync(CONFIG_NAME, content, { flag: "wx" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw fileFailure("write", CONFIG_NAME, error);
    throw new Failure(`${CONFIG_NAME} already exists, and was left as it is. Edit it, or remove it first.`);
  }
}

function advice(content: string, hasCommands: boolean, settings: string): string {
  const found = hasCommands ? "" : 'No test, lint or build command was found: add yours under "run".\n';
  return `Wrote ${CONFIG_NAME}:

${content}

${found}Add your own criteria, or point "criteria_file" at a checklist. Then run \`nodcheck check\`.

To keep Claude Code from stopping until it passes, put this in .claude/settings.json:

${settings}`;
}
