import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import type { Shell } from "../../system/shell.ts";
import type { CommandRun } from "./run.ts";
import { runCommand } from "./run-command.ts";
import { removeFolder } from "./scratch-folder.ts";

/** Wraps a shell so that probes report test names into `ran`. For checks with no base, and so no copies. */
export function namingTests(shell: Shell, ran: CommandRun[]): Shell {
  return async (line, path, timeoutMs, { variables = process.env } = {}) => {
    const workTree = realpathSync(".");
    const scratch = mkdtempSync(join(realpathSync(tmpdir()), "nodcheck-"));
    try {
      const settings = { timeoutMs, keep: [], outputs: [], trustIsolation: false };
      const site = { shell, settings, variables, scratch, probeSettings: { workTree } };
      const { run } = await runCommand(site, { line, folder: relative(workTree, resolve(path)) });
      ran.push(run);
      return run;
    } finally {
      removeFolder(scratch);
    }
  };
}
