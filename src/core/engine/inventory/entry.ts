import type { Json } from "../../lib/json.ts";
import type { CommandResult } from "../evidence/command.ts";
import type { Job } from "./jobs.ts";
import type { UnreadableReason } from "./roles.ts";

/** Why a value could be a failure. */
export type Cause =
  "failed" | "exit_code_hidden" | "unknown_format" | "failure_count" | "unreachable" | UnreadableReason;

export interface Doubt {
  cause: Cause;
  /** The jobs that may have failed. Undefined if nothing says which. */
  jobs?: readonly Job[];
}

/** A value, at any depth of the evidence, that is a report, a command result or a possible failure. */
export interface Entry {
  path: string;
  /** Null for a value that was not sent. */
  value: Json;
  /** The subject words of its key: `unit_test_log` gives ["unit", "test"]. */
  topic: readonly string[];
  /** `topic`, plus the topics of the enclosing keys. */
  labels: readonly string[];
  /** The jobs that it is evidence for. A claim about one of them, such as "all tests pass", judges it. */
  jobs: Job[];
  /** The jobs for which it holds a readable report. */
  reports: Job[];
  doubts: Doubt[];
  /** Set for a command result, and for a bare exit code. */
  result?: CommandResult;
  /** The list of test reports that this entry is an item of. The list is judged as a whole. */
  list?: Entry;
  /** Another criterion expects it to have failed. */
  isExpected?: boolean;
}
