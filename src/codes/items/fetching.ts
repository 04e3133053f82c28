import type { ItemEntry } from "../entry.ts";

export const fetchingItems = {} satisfies Record<string, ItemEntry>;
