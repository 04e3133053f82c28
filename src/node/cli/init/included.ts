import type { CommandSlot } from "./detect.ts";
import type { Trial } from "./trial.ts";

type Tried = Trial & Pick<CommandSlot, "key" | "job">;

/**
 * Leaves out each command that a later one runs in full, as `test` often runs `lint`. The later one must be
 * required to succeed, so with --allow-failing a test command doesn't count.
 */
export function withoutIncluded(
  trials: readonly Tried[],
  slots: readonly CommandSlot[],
  allowsFailing: boolean,
): Tried[] {
  const steps = new Map(
    slots.flatMap(({ candidates }) => candidates.map((it) => [it.command, it.steps] as const)),
  );
  const isSound = ({ outcome }: Tried): boolean => outcome === "passed" || outcome === "untried";
  return trials.map((trial, at) => {
    const own = steps.get(trial.command);
    // A build always stays: the commands in between may need its output.
    if (!own || !isSound(trial) || trial.job === "build") return trial;
    const wider = trials
      .slice(at + 1)
      .filter((later) => isSound(later) && !(allowsFailing && later.job === "test"))
      .findLast(({ command }) => own.every((step) => steps.get(command)?.includes(step)));
    return wider ? { ...trial, outcome: "left_out", reason: `\`${wider.command}\` runs it` } : trial;
  });
}
