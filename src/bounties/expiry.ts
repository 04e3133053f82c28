import type { Context } from "../platform/context.ts";

export async function expireBounties(_context: Context): Promise<void> {}
