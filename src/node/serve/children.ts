import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { basename } from "node:path";
import { ifKilled } from "../system/watchdog.ts";

/**
 * Kills Miniflare's child processes if this process is killed, and resolves when workerd exits. Miniflare
 * exposes no process ids, so the children are found through Node's diagnostics channel.
 */
export function tieToChildren(): Promise<void> {
  let isStartingWatchdog = false;
  return new Promise((resolve) =>
    subscribe("child_process", (message) => {
      // The watchdog is a child process too, and must not be watched.
      if (isStartingWatchdog) return;
      const child = (message as { process: ChildProcess }).process;
      child.once("spawn", () => {
        isStartingWatchdog = true;
        // Kill both the group and the process: Chromium leads a process group, and workerd does not.
        const cancelKill = ifKilled('kill -s KILL -- "-$1" "$1"', `${child.pid}`);
        isStartingWatchdog = false;
        child.once("exit", cancelKill);
        if (basename(child.spawnfile).startsWith("workerd")) child.once("exit", () => resolve());
      });
    }),
  );
}
