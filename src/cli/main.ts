#!/usr/bin/env node
/** Takes the arguments after the command's name, and returns the exit status. */
type Run = (args: string[]) => Promise<number>;

/** Each loads only when it is asked for: the hook runs before every tool call, and pays for all that it loads. */
const COMMANDS = new Map<string, () => Promise<Run>>([
  ["init", async () => (await import("./init/command.ts")).initCommand],
  ["check", async () => (await import("./check/command.ts")).checkCommand],
  ["verify", async () => (await import("./verify/command.ts")).verifyCommand],
  ["serve", async () => (await import("./serve.ts")).serveCommand],
  ["hook", async () => (await import("./hook/command.ts")).hookCommand],
  ["standing", async () => (await import("./standing/command.ts")).standingCommand],
]);

const [name = "", ...args] = process.argv.slice(2);
const load = COMMANDS.get(name);
// Until a command says otherwise, so that one which never finishes can't look like a pass.
process.exitCode = 2;
process.exitCode = load
  ? await (await load())(args)
  : await (await import("./overview.ts")).overview(process.argv.slice(2), [...COMMANDS.keys()]);

export {};
