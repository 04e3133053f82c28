import {
  type AndOr,
  type Command,
  forEachChild,
  type Pipeline,
  type PipelineNode,
  parse,
  type Statement,
  type SyntaxNode,
} from "unbash";
import { alwaysFails, exitsFailing, isFailingExit, passesStatusOn, wordsIn } from "./exits.ts";
import { type Nested, possibleScripts, scriptOfShell } from "./nested.ts";
import { applyOptions, hiddenBehind, inSubshell, type ShellContext, whatHidesFailure } from "./place.ts";
import { failureHidingOption, type Purpose, UNKNOWN_WORK, workOf } from "./work.ts";

/** One simple command of a line. */
export interface ShellStep extends Purpose {
  /** The step's text, with what is piped into it. Absent if it wasn't parsed, or can't be run by itself. */
  source?: string;
  /** What runs its shell, such as `docker run app sh -c`. */
  wrapper?: string;
  /** What lets the line exit with 0 though this step failed or never ran, such as `|`. */
  hiddenBy?: string;
}

/** Stands for shell code that is malformed, or too long or too deeply nested to analyse. */
export const UNFOLLOWED: ShellStep = { ...UNKNOWN_WORK, hiddenBy: "?" };
const MOST_DEPTH = 16;

/** The simple commands of a line, in order. */
export function stepsOf(line: string): ShellStep[] {
  return inScript(line, { script: line, shell: {}, depth: 0 });
}

function inScript(script: string, place: ShellContext): ShellStep[] {
  const { commands, errors } = parse(script);
  return errors?.length ? [UNFOLLOWED] : inList(commands, { ...place, script, pipelineStart: undefined });
}

function inList(statements: readonly Statement[], outer: ShellContext): ShellStep[] {
  const place = { ...outer, pipelineStart: undefined };
  return statements.flatMap(({ command, background }, at) => {
    if (background) return inNode(command, hiddenBehind("&", place));
    if (at === statements.length - 1) return inNode(command, place);
    return inNode(command, { ...place, status: passesStatusOn(statements.slice(at + 1)) ? place.exit : ";" });
  });
}

function inNode(node: PipelineNode | AndOr, outer: ShellContext): ShellStep[] {
  const place = { ...outer, depth: outer.depth + 1 };
  if (place.depth > MOST_DEPTH) return [UNFOLLOWED];
  switch (node.type) {
    case "Command":
      return inCommand(node, place);
    case "Pipeline":
      return inPipeline(node, place);
    case "AndOr":
      return inAndOr(node, place);
    case "Redirected":
      return inNode(node.command, place);
    case "BraceGroup":
      return inList(node.body.commands, place);
    case "Subshell":
      return inList(node.body.commands, inSubshell(place));
    case "For":
      return inList(node.body.commands, { ...place, status: "for" });
    case "TestCommand":
    case "ArithmeticCommand":
      return [stepAt(place, node, workOf(["test"]))];
    default:
      // A function can stand in for any tool, and the body of a condition or a loop may never run.
      if (node.type === "Function") place.shell.upset = "function";
      return within(node, { ...place, skip: node.type.toLowerCase() });
  }
}

function inPipeline({ prefixes, commands, pos }: Pipeline, outer: ShellContext): ShellStep[] {
  const place = prefixes.some(({ type }) => type === "Negation") ? { ...outer, skip: "!" } : outer;
  if (commands.length < 2) return commands.flatMap((command) => inNode(command, place));
  return commands.flatMap((command, at) => {
    const counts = place.shell.pipefail || at === commands.length - 1;
    const own = counts ? inSubshell(place) : hiddenBehind("|", place);
    return inNode(command, { ...own, pipelineStart: commands[0]?.pos ?? pos });
  });
}

function inAndOr({ commands, operators }: AndOr, place: ShellContext): ShellStep[] {
  let { skip } = place;
  return commands.flatMap((command, at) => {
    if (operators[at - 1] === "||") {
      const isHandler = exitsFailing(command) || alwaysFails(command);
      return isHandler ? [] : inNode(command, { ...place, skip: "||" });
    }
    const handler = commands.find(
      (next, index) => index > at && operators[index - 1] === "||" && !alwaysFails(next),
    );
    const status = handler ? (exitsFailing(handler) ? place.exit : "||") : place.status;
    const isTested = place.isTested || at < commands.length - 1;
    const steps = inNode(command, { ...place, status, isTested, skip });
    // If this command fails, the rest of the `&&` chain is skipped, so whatever hides its status hides
    // theirs.
    skip ??= status;
    return steps;
  });
}

function inCommand(command: Command, place: ShellContext): ShellStep[] {
  const words = wordsIn(command);
  const work = workOf(words);
  const nested = work.sort === "program" || work.sort === "inquiry" ? nestedSteps(command, work, place) : [];
  if (nested.length > 0) {
    affectShell(words, place);
    // Leave out the script argument: the options in it belong to the nested steps.
    const hiddenBy = failureHidingOption(words.filter((word) => !/\s/.test(word)));
    return hiddenBy ? nested.map((step) => ({ ...step, source: undefined, hiddenBy })) : nested;
  }
  const step = stepAt(place, command, work);
  // `echo $(make)` discards the substitution's status, while `x=$(make)` keeps it.
  const isAssignment = words.length === 0 && command.prefix.length === 1 && countScripts(command) === 1;
  const inner = isAssignment ? inSubshell(place) : hiddenBehind("$( )", place);
  // Bash turns `set -e` off inside a substitution.
  inner.shell.errexit = false;
  const drops = work.sort !== "program" && !/^(?:test|\[)$/.test(words[0] ?? "");
  const substituted = drops ? within(command, inner) : [];
  affectShell(words, place);
  // A bare `sh` reads its script from stdin, so the script can't be analysed.
  const hider = /^(?:ba|z)?sh$/.test(words.join(" ")) ? words[0] : failureHidingOption(words);
  return [...substituted, { ...step, hiddenBy: step.hiddenBy ?? hider }];
}

/** How many substitutions a node holds, leaving out those inside another. */
function countScripts(node: SyntaxNode): number {
  let count = 0;
  forEachChild(node, (child) => {
    count += child.type === "Script" ? 1 : countScripts(child);
  });
  return count;
}

function nestedSteps(command: Command, work: Purpose, place: ShellContext): ShellStep[] {
  const [program, ...args] = wordsIn(command);
  // `eval` runs in the same shell, which its `exit` or `set` therefore reaches.
  if (program === "eval") return inScript(args.join(" "), place);
  const follow = ({ script, shell, wrapper = place.wrapper }: Nested): ShellStep[] =>
    inScript(script, { ...inSubshell(place), shell, wrapper, isTested: false });
  const ofShell = scriptOfShell(command, place.script);
  if (ofShell) return follow(ofShell);
  // An argument with a space is taken for a script only if it holds a known command.
  return (work.does.length > 0 ? [] : possibleScripts(command, place.script))
    .map(follow)
    .filter((steps) =>
      steps.some((step) => step.does.length > 0 || (step.sort !== "program" && steps.length > 1)),
    )
    .flat();
}

function affectShell(words: readonly string[], place: ShellContext): void {
  const [program = "", ...args] = words;
  if (program === "set") applyOptions(args, place.shell, place.skip === undefined);
  const mayLeave =
    (/^(?:exit|return|break|continue|alias)$/.test(program) && !isFailingExit(words)) ||
    (program === "exec" && args.length > 0) ||
    (program === "trap" && /\b(?:exit|exec)\b/.test(args[0] ?? ""));
  if (mayLeave) place.shell.upset ??= program;
}

/** The steps of every list or substitution inside a node. */
function within(node: SyntaxNode, place: ShellContext): ShellStep[] {
  const steps: ShellStep[] = [];
  forEachChild(node, (child) => {
    if (child.type === "CompoundList") steps.push(...inList(child.commands, place));
    else if (child.type === "Script")
      steps.push(...inList(child.commands, { ...place, script: child.source ?? place.script }));
    else steps.push(...within(child, place));
  });
  return steps;
}

function stepAt(place: ShellContext, { pos, end }: SyntaxNode, work: Purpose): ShellStep {
  const source = place.script.slice(place.pipelineStart ?? pos, end);
  return { ...work, source, wrapper: place.wrapper, hiddenBy: whatHidesFailure(place) };
}
