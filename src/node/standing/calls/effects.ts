import type { Level } from "../levels.ts";

/** What a tool call can do, mildest first, with the level that it needs. No level is enough for `guarded`. */
export const EFFECTS = {
  read: { needs: "L0", does: "reads or computes" },
  write: { needs: "L1", does: "writes inside the workspace" },
  shell: { needs: "L2", does: "runs a shell command" },
  send: { needs: "L2", does: "sends something out" },
  unknown: { needs: "L2", does: "can't be classified" },
  outside_write: { needs: "L2", does: "writes outside the workspace" },
  spend: { needs: "L3", does: "spends money or credit" },
  delete: { needs: "L3", does: "deletes something" },
  guarded: {
    needs: undefined,
    does: "may change standing, the hook's settings, nodcheck.json or its criteria file",
  },
} as const satisfies Record<string, { needs: Level | undefined; does: string }>;

export type Effect = keyof typeof EFFECTS;

export function mostSevere(effects: readonly Effect[]): Effect {
  return (Object.keys(EFFECTS) as Effect[]).findLast((effect) => effects.includes(effect)) ?? "unknown";
}
