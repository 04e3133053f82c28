// Recognises the ways in which a script propagates a failure with `exit`.
import type { AndOr, PipelineNode, Statement } from "unbash";

type Node = PipelineNode | AndOr;

export function wordsIn(node: Node | undefined): string[] {
  if (node?.type !== "Command" || !node.name) return [];
  return [node.name.value, ...node.args.map((arg) => (arg.type === "Word" ? arg.value : arg.text))];
}

/** `exit 1`, as opposed to an `exit` that may be with 0. */
export function isFailingExit([program, code = ""]: readonly string[]): boolean {
  return program === "exit" && /^\d+$/.test(code) && Number(code) % 256 !== 0;
}

function exitsWithLastStatus(node: Node | undefined): boolean {
  return /^exit(?: \$\?)?$/.test(wordsIn(node).join(" "));
}

/** Whether what follows `||` ends the shell with a failure: `exit 1`, or `{ echo failed; exit 1; }`. */
export function exitsFailing(handler: Node | undefined): boolean {
  if (handler?.type !== "BraceGroup") return exitsWithLastStatus(handler) || isFailingExit(wordsIn(handler));
  const { commands } = handler.body;
  return endsInFailingExit(commands) || passesStatusOn(commands);
}

/** Whether what follows `||` always fails too: `false`, or `(echo failed; exit 1)`. */
export function alwaysFails(handler: Node | undefined): boolean {
  if (handler?.type !== "Subshell") return wordsIn(handler)[0] === "false";
  return endsInFailingExit(handler.body.commands);
}

function endsInFailingExit(statements: readonly Statement[]): boolean {
  return isFailingExit(wordsIn(statements.at(-1)?.command)) && statements.slice(0, -1).every(keepsShellState);
}

/** Whether these statements exit with the status before them: `exit $?`, or `rc=$?; …; exit $rc`. */
export function passesStatusOn(statements: readonly Statement[]): boolean {
  const [first, last] = [statements[0]?.command, statements.at(-1)?.command];
  if (exitsWithLastStatus(first)) return true;
  const [saved] = first?.type === "Command" && !first.name ? first.prefix : [];
  if (saved?.type !== "Assignment" || !/^\w+="?\$\?"?$/.test(saved.text)) return false;
  const exit = wordsIn(last).join(" ").replace(/[{}]/g, "");
  return exit === `exit $${saved.name}` && statements.slice(1, -1).every(keepsShellState);
}

/** Whether a statement can neither exit the shell nor set a variable. */
function keepsShellState({ command }: Statement): boolean {
  const parts = command.type === "Pipeline" ? command.commands : [command];
  return parts.every(
    (part) => !/^(?:|exit|exec|eval|export|read|unset|local|declare)$/.test(wordsIn(part)[0] ?? ""),
  );
}
