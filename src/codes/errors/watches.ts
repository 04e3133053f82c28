import type { ErrorEntry } from "../entry.ts";

export const watchErrors = {} satisfies Record<string, ErrorEntry>;
