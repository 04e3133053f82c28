import type { Context } from "../platform/context.ts";

export async function runDueWatches(_context: Context): Promise<void> {}
