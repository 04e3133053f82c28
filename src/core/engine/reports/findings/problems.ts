/** From the worst down. */
export const LEVELS = ["error", "warning", "note"] as const;
export type Severity = (typeof LEVELS)[number];

/** One thing that a linter or a scanner found. */
export interface Problem {
  level: Severity;
  rule?: string;
  message?: string;
  file?: string;
  line?: number;
}

/** What a lint report says. */
export interface Analysis {
  problems: Problem[];
  /** The tool failed or did not run, so there may be more problems than it lists. */
  isIncomplete: boolean;
}
