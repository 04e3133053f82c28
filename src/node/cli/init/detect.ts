import { foldersToTop } from "../criteria/locate.ts";
import { type Candidate, type Candidates, type CommandJob, JOBS } from "./ecosystem.ts";
import { makeTargets } from "./ecosystems/make.ts";
import { isInWorkspace } from "./ecosystems/node.ts";
import { ECOSYSTEMS } from "./ecosystems/registry.ts";
import { ciSettings } from "./project-files.ts";

/** A member's types are checked against what its siblings have built, so there the build goes first. */
const WORKSPACE_JOBS: readonly CommandJob[] = ["lint", "build", "typecheck", "test"];

/** One command to choose: its evidence key, and what it could be, best first. */
export interface CommandSlot {
  key: string;
  job: CommandJob;
  candidates: Candidate[];
}

/** The commands that could check the project in the working folder. `test` stands in for any found for its job. */
export function detectCommands(test?: string): CommandSlot[] {
  const ci = ciSettings();
  const found = ECOSYSTEMS.map(({ name, detect }) => ({ name, candidates: detect(ci) }));
  const make = makeTargets(ci);
  return (isInWorkspace() ? WORKSPACE_JOBS : JOBS).flatMap((job): CommandSlot[] => {
    if (job === "test" && test) return [{ key: job, job, candidates: [{ command: test }] }];
    const withCommands = found.filter(({ candidates }) => candidates[job]?.length);
    if (withCommands.length > 1) {
      return withCommands.map(({ name, candidates }) => ({
        key: `${name}_${job}`,
        job,
        candidates: listed(candidates, job),
      }));
    }
    // A Makefile mostly wraps an ecosystem's own command, so it comes first only where CI uses it.
    const [inCi, own, targets] = [
      listed(make.inCi, job),
      listed(withCommands[0]?.candidates, job),
      listed(make.all, job),
    ];
    const candidates = [...new Map([...inCi, ...own, ...targets].map((it) => [it.command, it])).values()];
    return candidates.length > 0 ? [{ key: job, job, candidates }] : [];
  });
}

/** The nearest folder above this one, in its repository, that has a test command. */
export function folderWithTestsAbove(): string | undefined {
  const here = process.cwd();
  return foldersToTop(here)
    .slice(1)
    .find((folder) => {
      process.chdir(folder);
      try {
        return detectCommands().some(({ job }) => job === "test");
      } catch {
        // This is only a hint, so another folder's broken file must not stop `init`.
        return false;
      } finally {
        process.chdir(here);
      }
    });
}

function listed(candidates: Candidates | undefined, job: CommandJob): Candidate[] {
  return (candidates?.[job] ?? []).map((it) => (typeof it === "string" ? { command: it } : it));
}
