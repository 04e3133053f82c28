// Commands such as `turbo run test --affected`, which pick their tests by what changed.
import type { Repository } from "../git/repository.ts";
import type { Command } from "../runs/run.ts";
import { filesToday } from "./base-files.ts";
import { stepsOf } from "./tooling.ts";

const ASKS_FOR_BASE = /NODCHECK_BASE|\bturbo\b.*\s--affected\b|\bnx affected\b/;

/** Whether the command does, itself or through a script that it starts. */
export function selectsByChange({ root }: Repository, command: Command): boolean {
  const steps = stepsOf([command], filesToday(root, command.folder));
  return steps.some(({ line }) => ASKS_FOR_BASE.test(line));
}
