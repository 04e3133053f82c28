// What a script of package.json is sure to run, so that a command which another includes need not be run twice.
import type { Scripts } from "./scripts.ts";

/** With any of these, a step may be skipped, fail unnoticed, or run under other conditions than it would alone. */
const NOT_A_PLAIN_CHAIN = /[;|\n(]|(?<!&)&(?!&)|(?:^|&&)\s*(?:cd|export|set|source|exit|exec|\.)\s/;
const LIST = /^(?:run-[sp]|npm-run-all2?)((?:\s+[\w:][\w:.-]*)+)$/;

interface Manager {
  /** Matches the words before a script's name, in a line that runs it. */
  invocation: RegExp;
  /** Whether it is sure to run `pre` and `post` scripts. */
  runsHooks: boolean;
}

/** The commands that all pass if the script does. One that can't be taken apart is a single step. */
export function stepsOf(name: string, scripts: Scripts, manager: Manager, callers: string[] = []): string[] {
  const parts = [`pre${name}`, name, `post${name}`].flatMap((part) => scripts.get(part) ?? []);
  const isOpaque =
    callers.includes(name) ||
    (parts.length > 1 && !manager.runsHooks) ||
    parts.some((body) => NOT_A_PLAIN_CHAIN.test(body));
  if (isOpaque) return [`the script ${name}`];
  return parts
    .flatMap((body) => body.split("&&").map((step) => step.trim()))
    .flatMap(
      (step) =>
        scriptsRunBy(step, scripts, manager)?.flatMap((called) =>
          stepsOf(called, scripts, manager, [...callers, name]),
        ) ?? step,
    );
}

/** Undefined unless the step does nothing but run scripts. An option could send it to another package. */
function scriptsRunBy(step: string, scripts: Scripts, { invocation }: Manager): string[] | undefined {
  const plain = step.replace(/\s(?:-s|--silent)(?=\s|$)/g, "");
  const call = /\s-(?!-run\s)/.test(plain)
    ? null
    : new RegExp(`^${invocation.source}\\s+(\\S+)$`).exec(plain);
  const names = (call ?? LIST.exec(plain))?.[1]?.trim().split(/\s+/);
  return names?.every((name) => scripts.has(name)) ? names : undefined;
}
