import { type Candidate, type Candidates, type CommandJob, JOBS } from "./ecosystem.ts";
import { makeTargets } from "./ecosystems/make.ts";
import { ECOSYSTEMS } from "./ecosystems/registry.ts";
import { ciSettings } from "./project-files.ts";

/** One command to choose: its evidence key, and what it could be, best first. */
export interface CommandSlot {
  key: string;
  job: CommandJob;
  candidates: Candidate[];
}

/** The commands that could check the project in the working folder. */
export function detectCommands(): CommandSlot[] {
  const ci = ciSettings();
  const found = ECOSYSTEMS.map(({ name, detect }) => ({ name, candidates: detect(ci) }));
  const make = makeTargets(ci);
  return JOBS.flatMap((job): CommandSlot[] => {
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

function listed(candidates: Candidates | undefined, job: CommandJob): Candidate[] {
  return (candidates?.[job] ?? []).map((it) => (typeof it === "string" ? { command: it } : it));
}
