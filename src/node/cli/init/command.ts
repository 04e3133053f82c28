import { existsSync } from "node:fs";
import { claudeSettings } from "../../hosts/adapters/claude.ts";
import type { Host } from "../../hosts/host.ts";
import { HOST_NAMES, HOSTS } from "../../hosts/registry.ts";
import { didYouMean, Failure } from "../../system/failure.ts";
import { print, printable, printJson } from "../../system/terminal.ts";
import { defineCommand } from "../command.ts";
import { CONFIG_NAME } from "../criteria/locate.ts";
import { readSource } from "../criteria/source.ts";
import { allowFailing } from "./allow-failing.ts";
import { type Installed, installAgent, stopSecondsFor } from "./install.ts";
import { type Starter, writeStarter } from "./starter.ts";

const HELP = `Writes a nodcheck.json that runs this repository's own tests, linter and build. It tries each in a
scratch copy first, and leaves out one whose tool is missing or that rewrites source files. It never
replaces a file.

Usage: nodcheck init [options]

It knows package.json scripts and workspaces, Deno, pytest, unittest, Cargo, Go, Maven, Gradle, .NET,
Ruby, PHP and Make, and prefers the scripts that your CI runs.

Options:
  --agent NAME     Also install the hook for ${HOST_NAMES.join(", ")}.
                   Existing settings and an existing nodcheck.json are kept.
  --mcp            With --agent, also install the MCP server.
  --test COMMAND   Use this as the test command.
  --allow-failing  Ask for "no new test failures", where tests fail already.
  --no-try         Run nothing.
  --json           Print JSON.
  -h, --help       Print this help.`;

const ADD_AGENT = `To keep a coding agent from stopping until it passes: nodcheck init --agent ${HOST_NAMES.join("|")}`;

export const initCommand = defineCommand({
  name: "init",
  help: HELP,
  operands: 0,
  options: {
    agent: { type: "string" },
    mcp: { type: "boolean" },
    test: { type: "string" },
    "allow-failing": { type: "boolean" },
    "no-try": { type: "boolean" },
  },
  async run({
    agent,
    mcp = false,
    test,
    "allow-failing": allowsFailing = false,
    "no-try": skipsTrial = false,
    json,
  }) {
    const host = agent === undefined ? undefined : hostNamed(agent);
    if (mcp && !host) throw new Failure("--mcp needs to know whose settings to write. Add --agent NAME.");
    if (test?.trim() === "") throw new Failure('--test needs a command, as in --test "make check".');
    if (test && existsSync(CONFIG_NAME))
      throw new Failure(
        `${CONFIG_NAME} already exists, and was left as it is. To use --test, remove it first.`,
      );
    const starter = existsSync(CONFIG_NAME)
      ? await keepConfig(host, allowsFailing)
      : await writeStarter({
          allowsFailing,
          skipsTrial,
          test: test?.trim(),
          report: json ? undefined : print,
        });
    const { config, trials, next } = starter;
    const stopSeconds = stopSecondsFor(await readSource(CONFIG_NAME));
    const installed = host && (await installAgent(host, mcp, stopSeconds));
    const settings = claudeSettings({ launcher: "path", stopSeconds });
    if (json) printJson({ ok: true, file: CONFIG_NAME, config, trials, settings, next, agent: installed });
    else
      print(
        [starter.summary, next.map(printable).join("\n"), installed ? describe(installed) : ADD_AGENT]
          .filter(Boolean)
          .join("\n\n"),
      );
    return 0;
  },
});

function hostNamed(typed: string): Host {
  const host = HOSTS.find(({ name }) => name === typed.trim().toLowerCase());
  if (host) return host;
  throw new Failure(`"${typed}" is not an agent that nodcheck knows. ${didYouMean(typed, HOST_NAMES)}`);
}

async function keepConfig(host: Host | undefined, allowsFailing: boolean): Promise<Starter> {
  if (!host && !allowsFailing) {
    throw new Failure(`${CONFIG_NAME} already exists, and was left as it is. Edit it, or remove it first.`);
  }
  const summary = allowsFailing
    ? await allowFailing()
    : `${CONFIG_NAME} already exists, and was left as it is.`;
  return { config: (await readSource(CONFIG_NAME)).config, trials: [], summary, next: [] };
}

function describe({ title, files, next }: Installed): string {
  const lines = files.map(({ path, holds, changed }) =>
    changed ? `Added the ${holds} for ${title} to ${path}.` : `${path} has the ${holds} already.`,
  );
  return [...lines, ...next.map((step) => `- ${step}`)].join("\n");
}
