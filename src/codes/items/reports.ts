import type { ItemEntry } from "../entry.ts";

export const reportItems = {} satisfies Record<string, ItemEntry>;
