import type { Sql } from "../platform/sql.ts";

/** Queries for what is wrong in the bounties' books, each made with `mismatches` from ledger/audit.ts. */
export const bountyAudits: readonly Sql[] = [];
