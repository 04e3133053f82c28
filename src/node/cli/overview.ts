import { version } from "../../../package.json";
import { didYouMean, Failure } from "../system/failure.ts";
import { print, printJson } from "../system/terminal.ts";
import { defineCommand } from "./command.ts";

const HELP = `Checks evidence against acceptance criteria, with no model judging.

Usage: nodcheck COMMAND [options]

Commands:
  init      Write a nodcheck.json that fits this repository, and set up a coding agent.
  doctor    Say whether the check and the agent's hook would work.
  check     Compare criteria with evidence, offline or for a signed record.
  lint      List how each criterion of a spec would be judged, running nothing.
  bind      Tie a criterion of a spec to the tests that prove it.
  disclose  Say why the task calls for changing a test, so that a person decides.
  verify    Check a signed record, trusting only the keys that you name.
  serve     Run the service on this machine.
  hook      Act as a coding agent's hook, so that it can't stop too early.
  last      Print the hook's last result here, and exit with its status.
  mcp       Give a coding agent this project's check as an MCP tool.
  standing  Show and manage the trust that an agent has earned.

Run \`nodcheck COMMAND --help\` for a command's options, and \`nodcheck --version\` for the version.
Exit status: 0 a pass, 1 a fail or an invalid record, 2 no verdict, 3 it needs a person.`;

/** What `nodcheck` does when its first argument is not a command. */
export function overview(args: string[], commands: readonly string[]): Promise<number> {
  const command = defineCommand({
    name: "",
    help: HELP,
    operands: Number.POSITIVE_INFINITY,
    options: { version: { type: "boolean", short: "v" } },
    async run(options, [word]) {
      if (word && word !== "help") throw notACommand(word, commands);
      if (!word && !options.version) {
        console.error(HELP);
        return 2;
      }
      if (word) print(HELP);
      else if (options.json) printJson({ version });
      else print(version);
      return 0;
    },
  });
  // Drop the options after a misspelt or misplaced command: an error about one would hide the real mistake.
  const wordAt = args.findIndex((arg) => !arg.startsWith("-"));
  return command(args.filter((arg, at) => wordAt < 0 || at <= wordAt || arg === "--json"));
}

function notACommand(word: string, commands: readonly string[]): Failure {
  if (commands.includes(word)) return new Failure(`Put options after the command, "${word}".`);
  return new Failure(`"${word}" is not a command. ${didYouMean(word, commands)}`);
}
