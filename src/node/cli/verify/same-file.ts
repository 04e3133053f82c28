import { createHash } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { LIMITS } from "../../../core/engine/limits.ts";
import { sha256 } from "../../../core/lib/bytes.ts";
import { stringifyJson } from "../../../core/lib/json.ts";
import { parseJson } from "../../../core/lib/parse-json.ts";
import type { Payload } from "../../../core/signing/payload.ts";
import { fileFailure, MEBIBYTE, readBytes } from "../../system/files.ts";
import { type Assurance, fails, holds } from "./assurance.ts";

const MOST_JSON_BYTES = 16 * MEBIBYTE;

/**
 * Compares a file with the record's digest for `key`. With no digest to compare, it fails as `no_subject`,
 * not as a mismatch.
 */
export async function sameFile({ subjects }: Payload, key: string, path: string): Promise<Assurance> {
  const digest = await digestOfFile(path);
  const subject = subjects?.find((candidate) => candidate.key === key);
  const checked = `the "${key}" that was checked`;
  if (subject?.sha256 === digest) return holds("file", `The file ${path} is ${checked}.`);
  if (subject && subject.sha256 === digestAsJson(path)) {
    return holds("file", `The file ${path} is, as JSON, ${checked}.`);
  }
  if (subject && !subject.is_command) {
    const digests = `its sha256 is ${digest}, and the subject's is ${subject.sha256}`;
    return fails("file", "file_mismatch", `The file ${path} is not ${checked}: ${digests}.`);
  }
  const why = subject
    ? `"${key}" is a command's whole result, and the log inside it has no digest of its own.`
    : whyNoSubject(subjects, key, path);
  return fails("file", "no_subject", `The file ${path} can't be compared: ${why}`);
}

function whyNoSubject(subjects: Payload["subjects"], key: string, path: string): string {
  if (!subjects) return "a private record holds no digest of a file.";
  const least = LIMITS.smallestSubjectBytes;
  if (statSync(path).size < least) return `a record keeps no digest of what is under ${least} bytes.`;
  const others = subjects.length > 0 ? ` It has: ${subjects.map((other) => other.key).join(", ")}.` : "";
  return `the record has no subject "${key}", which takes a criterion that read it.${others}`;
}

async function digestOfFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash).catch((error) =>
    Promise.reject(fileFailure("read", path, error)),
  );
  return hash.digest("hex");
}

/** Evidence that was sent as a JSON value is hashed without its spacing. */
function digestAsJson(path: string): string | undefined {
  if (statSync(path).size > MOST_JSON_BYTES) return undefined;
  const parsed = parseJson(new TextDecoder().decode(readBytes(path)));
  return "value" in parsed ? sha256(stringifyJson(parsed.value)) : undefined;
}
