export const LIMITS = {
  criteria: 50,
  /**
   * The limit on the command line, which uses the caller's own CPU. `criteriaBytes` and `checks` scale with
   * it.
   */
  offlineCriteria: 2_000,
  criteriaBytes: 256 * 1024,
  criterionCharacters: 2_000,
  /** Checks in one call, counting each part of an `all` or `any`. */
  checks: 200,
  nesting: 3,
  pathCharacters: 1_000,
  /** Matches of one JSONPath. Only a path that selects the same values repeatedly can exceed it. */
  matches: 1_000_000,
  patternCharacters: 2_000,
  /** A pattern's length once counted repeats, such as `a{50}`, are expanded. */
  patternSize: 10_000,
  /** How much of `missing`, `expected` and `actual` is shown. */
  shownCharacters: 300,
  /** Findings listed per item. The rest are only counted. */
  shownFindings: 100,
  /** Length of one check's claim. Each part of an `all` or `any` gets this many. */
  claimCharacters: 200,
  /**
   * Evidence digests per record. A JSONPath can read any number of keys, and a record must fit in one row.
   */
  subjects: 400,
  /** The digest of a shorter value could be reversed by guessing. */
  smallestSubjectBytes: 64,
} as const;
