export const LIMITS = {
  criteria: 50,
  criteriaBytes: 256 * 1024,
  criterionCharacters: 2_000,
  /** Checks in one call, counting each part of an `all` or `any`. */
  checks: 200,
  nesting: 3,
  pathCharacters: 1_000,
  /** How much of `missing`, `expected` and `actual` is shown. */
  shownCharacters: 300,
  claimCharacters: 200,
} as const;
