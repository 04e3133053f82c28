import type { ErrorEntry } from "../entry.ts";

export const bountyErrors = {} satisfies Record<string, ErrorEntry>;
