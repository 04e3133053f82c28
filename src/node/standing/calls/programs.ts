import { setOf } from "../../../core/lib/text.ts";
import { commandsIn, type SimpleCommand } from "./shell-syntax.ts";

/** A program that a script runs, including one started through a wrapper such as `sudo` or `sh -c`. */
export interface Program extends Pick<SimpleCommand, "outputs" | "inputs"> {
  /** In lower case, with no folder, version or `.exe`. Empty for a bare assignment or redirection. */
  name: string;
  args: string[];
}

const DEEPEST_WRAPPING = 20;
const SHELLS = setOf("sh bash zsh dash ksh ash fish csh tcsh su runuser script pwsh powershell cmd");
const SCRIPT_OPTION = /^(?:-[a-z]{0,9}c[a-z]{0,9}|--?command|\/c)$/i;
/** These join their arguments into a script. */
const EVALUATORS = setOf("eval trap watch ssh parallel iex invoke-expression");
/** These take an installed program in place of a subcommand: `pnpm nodcheck check`. */
const PACKAGE_RUNNERS = setOf("pnpm yarn bun");
const INSTALLED_PROGRAMS = setOf("nodcheck rimraf del-cli shx prisma wrangler");
/** The options of nodcheck that name a file to write. */
const REPORT_OPTIONS = ["--junit", "--markdown", "--predicate", "--record"];

/** Programs that run their arguments: which options take a value, and how many operands come first. */
const WRAPPERS: ReadonlyMap<string, { valued?: RegExp; operands?: number }> = new Map([
  ["sudo", { valued: /^(?:-[a-zA-Z]*[ugpCDhRTU]|--(?:user|group|chdir|prompt))$/ }],
  ["doas", { valued: /^-[uC]$/ }],
  ["env", { valued: /^(?:-[uC]|--(?:unset|chdir))$/ }],
  ["xargs", { valued: /^(?:-[adEILnPsJ]|--(?:arg-file|delimiter|max-args|max-procs))$/ }],
  ["parallel", { valued: /^(?:-[jnI]|--jobs)$/ }],
  ["timeout", { valued: /^(?:-[ks]|--(?:kill-after|signal))$/, operands: 1 }],
  ["nice", { valued: /^(?:-n|--adjustment)$/ }],
  ["ionice", { valued: /^-[cn]$/ }],
  ["stdbuf", { valued: /^-[ioe]$/ }],
  ["time", { valued: /^-[fo]$/ }],
  ["strace", { valued: /^-[eops]$/ }],
  ["exec", { valued: /^-a$/ }],
  ["watch", { valued: /^(?:-n|--interval)$/ }],
  ["ssh", { valued: /^-[bcDEeFiJLlmopRS]$/, operands: 1 }],
  ["flock", { valued: /^-[wE]$/, operands: 1 }],
  ["chroot", { operands: 1 }],
  ["taskset", { operands: 1 }],
  ["npx", { valued: /^(?:-p|--package)$/ }],
  ["docker exec", { valued: /^-[euw]$/, operands: 1 }],
  ["kubectl exec", { valued: /^-[cn]$/, operands: 1 }],
  ...[
    ...setOf("command builtin nohup setsid busybox caffeinate bunx pnpx uvx cross-env shx eval trap iex"),
    ...["invoke-expression", "npm exec", "pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx", "bundle exec"],
    ...["uv run", "poetry run", "pipenv run", "python -m", "python3 -m"],
  ].map((name) => [name, {}] as const),
]);

export function programsIn(script: string, variables: Map<string, string>, depth = 0): Program[] {
  if (depth > DEEPEST_WRAPPING) throw new Error("The command is wrapped too deeply to read.");
  const inScript = (inner: string): Program[] => programsIn(inner, variables, depth + 1);
  return commandsIn(script, variables).flatMap((command, at, commands) => {
    const inputs = [...command.inputs, ...pipedFrom(commands[at - 1])];
    return unwrap({ ...command, inputs }, inScript, 0);
  });
}

export function operandsOf(args: readonly string[]): string[] {
  return args.filter((arg) => !arg.startsWith("-"));
}

/** The program, then whatever it starts. */
function unwrap(command: SimpleCommand, inScript: (script: string) => Program[], depth: number): Program[] {
  if (depth > DEEPEST_WRAPPING) throw new Error("The command is wrapped too deeply to read.");
  const start = command.words.findIndex((word) => !/^\w+\+?=/.test(word));
  const [head = "", ...args] = start < 0 ? [] : command.words.slice(start);
  const program: Program = { name: nameOf(head), args, outputs: command.outputs, inputs: command.inputs };
  const inWords = (words: string[]): Program[] => unwrap({ ...command, words }, inScript, depth + 1);
  const own = (ownArgs: string[]): Program => ({ ...program, args: ownArgs, inputs: [] });

  // A whole command in one word: from a variable, or as `env -S` and `npx -c` take it.
  if (/^[\w-]+ /.test(head)) return [own([]), ...inScript([head, ...args].join(" "))];
  if (SHELLS.has(program.name)) {
    const scriptAt = args.findIndex((arg) => SCRIPT_OPTION.test(arg)) + 1;
    if (scriptAt === 0) return [own(args), ...command.inputs.flatMap(inScript)];
    const [script = "", ...rest] = args.slice(scriptAt).filter((arg) => arg !== "--");
    return [own(rest), ...inScript(script)];
  }
  if (PACKAGE_RUNNERS.has(program.name) && INSTALLED_PROGRAMS.has(args[0] ?? "")) return inWords(args);
  if (program.name === "find") return [program, ...commandsOfFind(args).flatMap(inWords)];
  if (program.name === "nodcheck") {
    const outputs = [...program.outputs, ...REPORT_OPTIONS.flatMap((option) => valuesOf(option, args))];
    const scripts = valuesOf("--run", args).map((pair) => pair.slice(pair.indexOf("=") + 1));
    return [{ ...program, outputs }, ...scripts.flatMap(inScript)];
  }
  const wrappedAt = startOfWrapped(program);
  if (wrappedAt === undefined) return [program];
  const wrapped = args.slice(wrappedAt);
  const started = EVALUATORS.has(program.name) ? inScript(wrapped.join(" ")) : inWords(wrapped);
  return [own(args.slice(0, wrappedAt)), ...started];
}

function nameOf(word: string): string {
  return (word.split(/[\\/]/).at(-1) ?? "").toLowerCase().replace(/\.(?:exe|cmd)$|@[\w.^~-]{1,40}$/, "");
}

/** What a command hands to the next, where the script spells it out: `echo 'rm x' | sh`. */
function pipedFrom(command: SimpleCommand | undefined): string[] {
  if (!command?.isPiped) return [];
  const [name, ...args] = command.words;
  if (name === "echo" || name === "printf") return [args.join(" ").replaceAll("\\n", "\n")];
  return name === "cat" ? command.inputs : [];
}

function startOfWrapped({ name, args }: Program): number | undefined {
  // `command -v rm` only looks `rm` up.
  if (name === "command" && /^-[vV]$/.test(args[0] ?? "")) return undefined;
  const bySubcommand = WRAPPERS.get(`${name} ${args[0]}`);
  const wrapper = bySubcommand ?? WRAPPERS.get(name);
  if (!wrapper) return undefined;
  let operands = wrapper.operands ?? 0;
  for (let at = bySubcommand ? 1 : 0; at < args.length; at++) {
    const arg = args[at] ?? "";
    if (wrapper.valued?.test(arg)) at++;
    else if (!arg.startsWith("-") && operands-- === 0) return at;
  }
  return undefined;
}

/** Both `--option value` and `--option=value`. */
function valuesOf(option: string, args: readonly string[]): string[] {
  return args.flatMap((arg, at) => {
    if (args[at - 1] === option) return arg;
    return arg.startsWith(`${option}=`) ? arg.slice(option.length + 1) : [];
  });
}

function commandsOfFind(args: readonly string[]): string[][] {
  const commands: string[][] = [];
  let open: string[] | undefined;
  for (const arg of args) {
    if (arg === ";" || arg === "+") open = undefined;
    else if (open) open.push(arg);
    else if (/^-(?:exec|ok)(?:dir)?$/.test(arg)) {
      open = [];
      commands.push(open);
    }
  }
  return commands;
}
