/** Kept apart from bindings.ts, which is too slow to load for a hook that runs at every prompt. */
export const BINDINGS_NAME = "nodcheck.bindings.json";
