/** In the order that they are run: the quick ones first, and tests after the build that they may need. */
export const JOBS = ["lint", "typecheck", "build", "test"] as const;
export type CommandJob = (typeof JOBS)[number];

export interface Candidate {
  command: string;
  /** Why it is left out untried, as in "it rewrites source files". */
  objection?: string;
  /** The commands that it consists of, where that is known. */
  steps?: readonly string[];
}

/** For each job, the commands that could do it, best first. */
export type Candidates = Partial<Record<CommandJob, (Candidate | string)[]>>;

/** A language's or build tool's way of checking a project. */
export interface Ecosystem {
  /** Goes before the job in an evidence key, where several ecosystems do that job. */
  name: string;
  /** Looks in the working folder. `ci` is the text of the project's CI settings. */
  detect(ci: string): Candidates;
}
