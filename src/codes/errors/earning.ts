import type { ErrorEntry } from "../entry.ts";

export const earningErrors = {} satisfies Record<string, ErrorEntry>;
