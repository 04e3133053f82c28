// Choosing among a project's named scripts: those of package.json, composer.json, deno.json or a Makefile.
import { isJsonObject, type Json } from "../../../core/lib/json.ts";
import { RUNS_NOTHING, stepsOf } from "../../repository/replay/tooling.ts";
import { type Candidate, type Candidates, type CommandJob, JOBS } from "./ecosystem.ts";
import { contentOf } from "./project-files.ts";

export type Scripts = ReadonlyMap<string, string>;

/** The names that say which job a script does, best first. Any of `-`, `_` and `:` may stand for the colon. */
const NAMES: Record<CommandJob, string> = {
  lint: "lint lint:check lint:ci ci:lint check:lint test:lint",
  typecheck: "typecheck type:check check:types test:types lint:types test:typescript types:check types tsc",
  build: "build",
  test: "test tests test:ci ci:test test:run test:unit unit test:node test:coverage test:cov",
};
/**
 * A test script with an unusual name is used if CI runs it or there is no other, it starts one of these
 * runners, and its name doesn't suggest extra set-up.
 */
const TEST_RUNNER =
  /\b(?:jest|vitest|mocha|ava|tape?|uvu|jasmine|phpunit|pest|pytest|(?:go|deno|cargo) test)\b|\s--test\b/;
const NEEDS_EXTRA_SETUP = /e2e|integration|browser|smoke|bench|perf|bun|deno|type/;
const STARTS_IN_MEMBERS =
  /[^&|;\n]*(?:\b(?:turbo|nx|lerna|workspaces?|recursive|filter)\b|\s-(?:r|ws?|F)\b)[^&|;\n]*/g;
const NEEDS_BROWSER_OR_SERVICE = /\b(?:playwright|cypress|wdio|docker)\b/;

/** Reasons to reject a script by its text. A trial can miss them: `--fix` rewrites nothing in tidy code. */
const OBJECTIONS: readonly [RegExp, string][] = [
  [
    /(?<=\s)--(?:fix|write|apply|apply-unsafe|auto-?correct|update-?snapshots?)(?=\s|$)|\b(?:prettier|gofmt|goimports)\s(?:[^&|;\n]*\s)?-w\b|\b(?:jest|vitest)\s(?:[^&|;\n]*\s)?-u\b/i,
    "it rewrites source files",
  ],
  [
    /(?<=\s)--watch(?:All)?(?=\s|$)(?!\s+false)|\bvitest\s+(?:watch|dev)\b/,
    "it watches files, and never ends",
  ],
  [/(?:(?<=\s)--|\blint-)staged(?=\s|$)/, "it checks only staged files"],
  [/(?:^|[&|;]\s*|\bnpx\s+)(?:codecov|coveralls)\b/m, "it uploads its results"],
];

/** The scripts that are text, or a list of lines. */
export function scriptsIn(table: Json | undefined): Scripts {
  const entries = Object.entries(isJsonObject(table) ? table : {});
  return new Map(
    entries.map(([name, body]) => [name, [isJsonObject(body) ? body.command : body].flat().join("\n")]),
  );
}

interface Runner {
  /** Matches the words before a script's name, in a line that runs it. */
  invocation: RegExp;
  /** The ways to run one, best first. */
  commandsFor(name: string): string[];
  stepsOf?(name: string): string[];
  /** The scripts of a workspace's members, which those at its top may start. */
  ofMembers?: Scripts;
}

/** For each job, the scripts that CI runs and then those with its usual names. */
export function candidatesAmong(scripts: Scripts, runner: Runner, ci: string): Candidates {
  const needsNothingMore = (name: string): boolean =>
    !NEEDS_BROWSER_OR_SERVICE.test(withCalledScripts(name, scripts, runner));
  const inCi = new Set([...namesRunBy(ci, runner)].filter(needsNothingMore));
  const customTestNames = [...inCi].filter((name) => isCustomTest(name, scripts, runner));
  const namesFor = (job: CommandJob): string[] => {
    const usual = NAMES[job]
      .split(" ")
      .flatMap((wanted) => [...scripts.keys()].filter((name) => name.replace(/[-_]/g, ":") === wanted));
    const others = job === "test" ? customTestNames : [];
    // Where CI runs several, each is likely to be only a part of the job.
    const [whole, parts] = others.length === 1 ? [others, []] : [[], others];
    return [...new Set([...usual.filter((name) => inCi.has(name)), ...whole, ...usual, ...parts])];
  };
  return Object.fromEntries(
    JOBS.map((job) => [job, namesFor(job).flatMap((name) => candidatesFor(name, scripts, runner, job))]),
  );
}

/** The only usable test script, whatever its name. One of several would be only a part of the tests. */
export function soleTestAmong(scripts: Scripts, runner: Runner): Candidate[] {
  const [sole = [], ...others] = [...scripts.keys()]
    .filter((name) => isCustomTest(name, scripts, runner))
    .map((name) => candidatesFor(name, scripts, runner))
    .filter(([first]) => !first?.objection);
  return others.length === 0 ? sole : [];
}

function isCustomTest(name: string, scripts: Scripts, runner: Runner): boolean {
  return (
    /^(?:tests?\b|cov)/.test(name) &&
    !NEEDS_EXTRA_SETUP.test(name) &&
    TEST_RUNNER.test(withCalledScripts(name, scripts, runner))
  );
}

function candidatesFor(name: string, scripts: Scripts, runner: Runner, job?: CommandJob): Candidate[] {
  const own = withCalledScripts(name, scripts, runner);
  // A member's build or tests may format what they generate, and one such is no reason to lose all the tests.
  const text = withRecipes([own, ...(job === "lint" ? inMembers(own, runner) : [])].join("\n"));
  const [pattern, why] = OBJECTIONS.find(([pattern]) => pattern.test(text)) ?? [];
  const commands = runner.commandsFor(name);
  if (!pattern) return commands.map((command) => ({ command, steps: runner.stepsOf?.(name) }));
  return [
    { command: `${commands[0]}`, objection: `${why} (${pattern.exec(text)?.[0].replace(/^\W+\s/, "")})` },
  ];
}

/** The members' scripts that the text starts, as `turbo run lint` does. */
function inMembers(text: string, { ofMembers = new Map(), ...runner }: Runner): string[] {
  const words = (text.match(STARTS_IN_MEMBERS) ?? []).flatMap((step) => step.split(/[\s=,]+/));
  return words.flatMap((word) => (ofMembers.has(word) ? withCalledScripts(word, ofMembers, runner) : []));
}

/** Adds the Make recipes and shell scripts that the text starts. */
function withRecipes(text: string): string {
  const steps = stepsOf([{ line: text, folder: "" }], { settings: [], read: contentOf }).map(
    ({ line }) => line,
  );
  return [text, ...steps.filter((line) => !RUNS_NOTHING.test(line))].join("\n");
}

function namesRunBy(text: string, { invocation }: Runner): Set<string> {
  const calls = new RegExp(`\\b${invocation.source}\\s+(?:-\\S+\\s+)*([\\w:.-]+)`, "g");
  return new Set([...text.matchAll(calls)].map(([, name = ""]) => name));
}

/** A script's text, with that of its `pre` and `post` scripts and of all that it runs. */
function withCalledScripts(first: string, scripts: Scripts, runner: Runner): string {
  const reached = new Set([first]);
  for (const name of reached) {
    const body = scripts.get(name) ?? "";
    const called = [`pre${name}`, `post${name}`, ...namesRunBy(body, runner), ...listedBy(body, scripts)];
    for (const other of called) if (scripts.has(other)) reached.add(other);
  }
  return [...reached].map((name) => scripts.get(name)).join("\n");
}

/** The scripts that `body` runs through a list, as in `run-p lint:*`, or through Composer's `@lint`. */
function listedBy(body: string, scripts: Scripts): string[] {
  const lists = body.match(/\b(?:run-[sp]|npm-run-all2?|concurrently)\s[^&|;\n]*|^@\S+/gm) ?? [];
  const words = lists
    .flatMap((list) => list.match(/[\w:*-]+/g) ?? [])
    .map((word) => word.replace(/^npm:/, ""));
  return [...scripts.keys()].filter((name) =>
    words.some((word) => (word.endsWith("*") ? name.startsWith(word.replace(/\*+$/, "")) : word === name)),
  );
}
