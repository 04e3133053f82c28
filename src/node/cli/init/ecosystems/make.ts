import type { Candidates } from "../ecosystem.ts";
import { contentOf } from "../project-files.ts";
import { candidatesAmong } from "../scripts.ts";

const RULE = /^([\w-]+)[ \t]*:(?![:]?=)(.*)\r?\n?((?:\t.*\r?\n?)*)/gm;
const RUNNER = { invocation: /(?:make|MAKE\))/, commandsFor: (name: string): string[] => [`make ${name}`] };
const CHECK_RUNNER = { ...RUNNER, commandsFor: (): string[] => ["make check"] };

/** The Makefile's targets for each job, and those among them that CI runs. */
export function makeTargets(ci: string): { all: Candidates; inCi: Candidates } {
  const rules = [...contentOf("Makefile").matchAll(RULE)].map(
    ([, name = "", needs = "", recipe]): [string, string] => [
      name,
      // A prerequisite is written as a call, so that its recipe is read too.
      `${needs.replace(/\S+/g, "\nmake $&")}\n${recipe}`,
    ],
  );
  const all = candidatesAmong(new Map(rules), RUNNER, ci);
  const isInCi = (command: string): boolean => new RegExp(`\\b${command}(?![\\w-])`).test(ci);
  const inCi = Object.entries(all).map(([job, list]) => [
    job,
    list.filter((it) => typeof it !== "string" && isInCi(it.command)),
  ]);
  // `make check` is GNU's name for the tests, but may also mean linting, so it is only a last resort.
  const check = rules.some(([name]) => name === "check")
    ? candidatesAmong(new Map([...rules, ["test", "make check"]]), CHECK_RUNNER, "").test
    : [];
  return { all: { ...all, test: all.test?.length ? all.test : check }, inCi: Object.fromEntries(inCi) };
}
