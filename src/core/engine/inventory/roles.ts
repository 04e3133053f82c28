import * as z from "zod";

/** What a sender may say that a key of the evidence is. */
export const ROLES = ["tests", "coverage", "lint", "typecheck", "build", "data"] as const;
export type Role = (typeof ROLES)[number];

/** Why a value was not sent, or not sent whole. */
export const UNREADABLE_REASONS = ["absent", "stale", "too_long", "not_text"] as const;
export type UnreadableReason = (typeof UNREADABLE_REASONS)[number];

/** What a request says about its evidence, by key. */
export interface Declarations {
  roles?: Readonly<Record<string, Role>>;
  unreadable?: Readonly<Record<string, UnreadableReason>>;
}

export const rolesField = z
  .record(z.string(), z.enum(ROLES))
  .describe('Says what a key of the evidence is, where that can\'t be seen: {"backend": "tests"}.');

export const unreadableField = z
  .record(z.string(), z.enum(UNREADABLE_REASONS))
  .describe('The keys whose values could not be brought whole, and why: {"junit": "stale"}.');
