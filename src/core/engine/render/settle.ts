import { pause, within } from "../../lib/waiting.ts";
import type { BrowserPage } from "./page.ts";
import { type FrameSnapshot, snapshotFrame } from "./page-scripts.ts";
import type { Traffic } from "./traffic.ts";

const POLL_MS = 75;
/** How long a page with nothing pending must stay the same. */
const QUIET_MS = 250;
/** How long work with no known end, such as an interval or a worker, gets to change something. */
const PATIENCE_MS = 3_000;

/** Waits until the page has stopped changing and awaits nothing. False if the deadline comes first. */
export async function settle(page: BrowserPage, traffic: Traffic, deadline: number): Promise<boolean> {
  let state = "";
  let changedAt = Date.now();
  while (Date.now() < deadline) {
    // Evaluating fails while a frame navigates. That counts as a change.
    const asked = Promise.all(
      page
        .frames()
        .filter((frame) => frame.url() !== "")
        .map(snapshotFrame),
    );
    const pulses = await within(
      deadline - Date.now(),
      asked.catch(() => undefined),
    );
    const latest = `${traffic.pathsLoaded} ${pulses?.map((pulse) => pulse.content).join()}`;
    if (latest !== state) [state, changedAt] = [latest, Date.now()];
    const quietMs = Date.now() - changedAt;
    const isStill = pulses?.every((pulse) => isAtRest(pulse, quietMs));
    if (pulses && isStill && !traffic.isBusy(pulses.flatMap((pulse) => pulse.workers))) return true;
    await pause(POLL_MS);
  }
  return false;
}

function isAtRest({ loaded, oldestTimerAgeMs, openEnded }: FrameSnapshot, quietMs: number): boolean {
  if (!loaded) return false;
  // A pending timer is ignored if it was set long after the last change: it is probably a polling loop.
  if (oldestTimerAgeMs !== null) return quietMs - oldestTimerAgeMs >= PATIENCE_MS;
  return quietMs >= (openEnded ? PATIENCE_MS : QUIET_MS);
}
