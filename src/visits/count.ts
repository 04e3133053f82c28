import type { Context } from "../platform/context.ts";

/** Never delays or fails the request. */
export function countVisit(_context: Context, _request: Request): void {}
