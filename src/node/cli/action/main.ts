import { runAction } from "./run-action.ts";

// Start at 2 (no verdict), so that a step that crashes or never finishes can't look like a pass.
process.exitCode = 2;
void runAction().then((status) => {
  process.exitCode = status;
});
