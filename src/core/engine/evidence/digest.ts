import { type Bytes, sha256, utf8 } from "../../lib/bytes.ts";
import { isJsonObject, type Json, type JsonObject, stringifyJson } from "../../lib/json.ts";
import { LIMITS } from "../limits.ts";
import { EXIT_CODE_KEYS } from "./command.ts";
import type { Evidence } from "./evidence.ts";
import { preview } from "./preview.ts";
import { binaryContent } from "./values.ts";

/** A record must fit in one row of 2 MB, and a character of a key can take six bytes as JSON. */
const MOST_KEY_BYTES = 512 * 1024;

export interface Digest {
  sha256: string;
  bytes: number;
}

export interface Subject {
  key: string;
  sha256: string;
  /** The digest covers a whole command result, so it differs from the digest of the log alone. */
  is_command?: true;
}

/** Hashes a string's UTF-8, a binary file's bytes, or any other value's compact JSON. */
export function digestOf(value: Json, evidence: Evidence): Digest {
  return evidence.once(computeDigest, value);
}

function computeDigest(value: Json, evidence: Evidence): Digest {
  const bytes: Bytes =
    binaryContent(value, evidence) ?? utf8(typeof value === "string" ? value : stringifyJson(value));
  return { sha256: sha256(bytes), bytes: bytes.length };
}

/** The digests of the top-level values that were read, in the order they were sent. */
export function subjectsOf(evidence: Evidence): Subject[] {
  const subjects: Subject[] = [];
  let keyBytes = 0;
  for (const key of evidence.keys) {
    if (subjects.length === LIMITS.subjects) break;
    const value = (evidence.root as JsonObject)[key] as Json;
    if (!evidence.readKeys.has(key) || key.length > LIMITS.pathCharacters || isPlainlyShort(value)) continue;
    const digest = digestOf(value, evidence);
    if (digest.bytes < LIMITS.smallestSubjectBytes) continue;
    keyBytes += utf8(stringifyJson(key)).length;
    if (keyBytes > MOST_KEY_BYTES) break;
    const isCommand = isJsonObject(value) && EXIT_CODE_KEYS.some((field) => Object.hasOwn(value, field));
    subjects.push({ key, sha256: digest.sha256, ...(isCommand && { is_command: true }) });
  }
  return subjects;
}

/**
 * A cheap test to skip hashing a value that is too short to list. A UTF-16 unit is at most 3 bytes of UTF-8.
 */
function isPlainlyShort(value: Json): boolean {
  return preview(value, LIMITS.smallestSubjectBytes).length * 3 < LIMITS.smallestSubjectBytes;
}
