import { setOf } from "../../lib/text.ts";
import type { Role } from "./roles.ts";

/** What a command or a report is for. `other` is known work that checks nothing, such as an install. */
export type Job = Exclude<Role, "data"> | "format" | "other";

/**
 * The words for each job and its tools. An unrecognised failure counts against every checking job, so a tool
 * that is missing here can't cause a false pass.
 */
const WORDS: Readonly<Record<Job, ReadonlySet<string>>> = {
  tests: setOf("test unit e2e junit pytest jest vitest mocha rspec phpunit ctest nextest playwright cypress"),
  coverage: setOf("coverage lcov cobertura jacoco"),
  lint: setOf("lint ruff flake8 clippy golangci rubocop shellcheck biome vet staticcheck checkstyle"),
  typecheck: setOf("typecheck tsc mypy pyright"),
  build: setOf("build"),
  format: setOf("format prettier black"),
  other: setOf("install deploy deployment migrate migration audit publish start serve"),
};
const JOB_OF_WORD = new Map(
  Object.entries(WORDS).flatMap(([job, words]) => [...words].map((word) => [word, job as Job])),
);
/** Many tools are named for their job: eslint, gofmt. */
const ENDINGS: readonly [Job, RegExp][] = [
  ["lint", /lint$/],
  ["format", /fmt$/],
];

/** A claim about one of these jobs is also blocked by a failure whose job is unknown. */
export const CHECKING_JOBS: readonly Job[] = ["tests", "coverage", "lint", "typecheck"];

/** Names that usually mean "run every check", so no job can be ruled out for them. */
export const EVERY_CHECK = setOf("ci pipeline check verify validate all");

/** The job that a term of a name, key or command stands for. */
export function jobOfTerm(term: string): Job | undefined {
  return JOB_OF_WORD.get(term) ?? ENDINGS.find(([, ending]) => ending.test(term))?.[0];
}

/** The jobs that a name mentions. */
export function jobsOfTerms(terms: readonly string[]): Job[] {
  return terms.flatMap((term) => jobOfTerm(term === "type" ? "typecheck" : term) ?? []);
}
