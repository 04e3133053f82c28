import { type ParseArgsConfig, parseArgs } from "node:util";
import { asFailure, didYouMean, explain, Failure } from "../system/failure.ts";
import { print, printable, printJson } from "../system/terminal.ts";

type Options = NonNullable<ParseArgsConfig["options"]>;

const SHARED_OPTIONS = { help: { type: "boolean", short: "h" }, json: { type: "boolean" } } as const;

export type OptionValues<Own extends Options> = ReturnType<
  typeof parseArgs<{ options: Own & typeof SHARED_OPTIONS }>
>["values"];

interface Command<Own extends Options> {
  name: string;
  help: string;
  /** The most arguments that it takes, besides options. */
  operands: number;
  options: Own;
  /** Returns the exit status. */
  run(options: OptionValues<Own>, operands: string[]): Promise<number>;
}

/** Gives a command `--help` and `--json`, and turns any failure into one line and exit status 2. */
export function defineCommand<const Own extends Options>(
  command: Command<Own>,
): (args: string[]) => Promise<number> {
  const options = { ...command.options, ...SHARED_OPTIONS };
  return async (args) => {
    try {
      refuseUnclearOptions(args, options);
      const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
      if ((values as OptionValues<Options>).help) {
        print(command.help);
        return 0;
      }
      const extra = positionals[command.operands];
      if (extra !== undefined) throw oneTooMany(extra);
      return await command.run(values, positionals);
    } catch (error) {
      const failure = asFailure(error);
      if (args.includes("--json")) printJson(failure.body);
      console.error(`${`nodcheck ${command.name}`.trim()}: ${printable(explain(failure))}`);
      return 2;
    }
  };
}

function oneTooMany(argument: string): Failure {
  // Given `npm start --port 9000`, npm keeps the option for itself and passes on its value.
  const isNpmStart = process.env.npm_lifecycle_event === "start";
  const advice = isNpmStart ? "Put -- before the options: npm start -- --port 9000." : "Are quotes missing?";
  return new Failure(`"${argument}" is one argument too many. ${advice}`);
}

/** `parseArgs` would silently keep the last of a repeated option, and accept an empty `--base "$UNSET"`. */
function refuseUnclearOptions(args: string[], options: Options): void {
  const seen = new Set<string>();
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind !== "option") continue;
    const option = Object.hasOwn(options, token.name) ? options[token.name] : undefined;
    if (!option) {
      const names = Object.keys(options).map((name) => `--${name}`);
      throw new Failure(`There is no option ${token.rawName}. ${didYouMean(token.name, names)}`);
    }
    if (token.value === "") throw new Failure(`${token.rawName} is empty. Give it a value.`);
    if (seen.has(token.name)) throw new Failure(`${token.rawName} may be given only once.`);
    if (option.type === "string" && !option.multiple) seen.add(token.name);
  }
}

/** Reads the values of an option such as `--file KEY=PATH`, in order. */
export function readPairs(usage: string, assignments: readonly string[] = []): [string, string][] {
  return assignments.map((assignment) => {
    const [, key = "", value] = /^([^=]+)=(.*)$/s.exec(assignment) ?? [];
    if (value === undefined || !key.trim()) throw new Failure(`"${assignment}" must be written ${usage}.`);
    return [key.trim(), value];
  });
}
