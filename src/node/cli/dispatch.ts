/** Takes the arguments after the command's name, and returns the exit status. */
type Run = (args: string[]) => Promise<number>;

/** Commands are imported lazily, because the hook runs before every tool call and must start fast. */
const COMMANDS = new Map<string, () => Promise<Run>>([
  ["init", async () => (await import("./init/command.ts")).initCommand],
  ["doctor", async () => (await import("./doctor/command.ts")).doctorCommand],
  ["check", async () => (await import("./check/command.ts")).checkCommand],
  ["lint", async () => (await import("./specs/lint-command.ts")).lintCommand],
  ["bind", async () => (await import("./specs/bind-command.ts")).bindCommand],
  ["disclose", async () => (await import("./disclose/command.ts")).discloseCommand],
  ["verify", async () => (await import("./verify/command.ts")).verifyCommand],
  ["serve", async () => (await import("./serve/command.ts")).serveCommand],
  ["hook", async () => (await import("./hook/command.ts")).hookCommand],
  ["last", async () => (await import("./last.ts")).lastCommand],
  ["mcp", async () => (await import("./mcp/command.ts")).mcpCommand],
  ["standing", async () => (await import("./standing/command.ts")).standingCommand],
]);

export async function dispatch(words: string[]): Promise<number> {
  const [name = "", ...args] = words;
  const load = COMMANDS.get(name);
  if (load) return (await load())(args);
  return (await import("./overview.ts")).overview(words, [...COMMANDS.keys()]);
}
