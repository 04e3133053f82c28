import { parseArgs } from "node:util";
import { isStandingOn } from "../../standing/settings.ts";
import { oneLine } from "./entries.ts";
import { type Answer, SUBCOMMANDS, type Subcommand } from "./subcommands.ts";

const OPTIONS = { json: { type: "boolean" }, help: { type: "boolean", short: "h" } } as const;

const HELP_FOOTER = `Options:
  --json      Print JSON.
  -h, --help  Print this help.

The actor is NODCHECK_ACTOR, or "default".
Exit status: 0 done or passed, 1 a mismatch, 2 no verdict or an error.`;

/** `nodcheck standing`. Takes the arguments after that word, and returns the exit status. */
export async function standingCommand(args: string[]): Promise<number> {
  try {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    if (values.help) {
      console.log(help(positionals[0]));
      return 0;
    }
    const { json, text, warnings = [], status = 0 } = await run(positionals);
    console.log(values.json ? JSON.stringify(json, null, 2) : text);
    for (const warning of warnings) console.error(`nodcheck standing: ${oneLine(warning)}`);
    return status;
  } catch (error) {
    const message = oneLine((error as Error).message);
    if (args.includes("--json")) console.log(JSON.stringify({ error: { message } }, null, 2));
    console.error(`nodcheck standing: ${message}`);
    return 2;
  }
}

function run([name = "show", ...operands]: string[]): Promise<Answer> {
  const subcommand = SUBCOMMANDS.get(name);
  if (!subcommand) throw new Error(`"${name}" is not a command. Use ${[...SUBCOMMANDS.keys()].join(", ")}.`);
  const [fewest, most] = subcommand.takes;
  if (operands.length < fewest || operands.length > most) {
    throw new Error(`Usage: ${usage(name, subcommand)} (quote an argument that has spaces)`);
  }
  if (name !== "init" && !isStandingOn()) throw new Error("Standing is off. Run `nodcheck standing init`.");
  return subcommand.run(operands);
}

function help(wanted = ""): string {
  const listed = [...SUBCOMMANDS].filter(([name]) => name === wanted || !SUBCOMMANDS.has(wanted));
  const lines = listed.map(([name, subcommand]) => `  ${usage(name, subcommand)}\n      ${subcommand.about}`);
  return `Earned trust for an agent's tool calls.\n\nUsage:\n${lines.join("\n")}\n\n${HELP_FOOTER}`;
}

function usage(name: string, { operands }: Subcommand): string {
  return `nodcheck standing ${name} ${operands}`;
}
