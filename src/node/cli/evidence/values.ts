import { isUtf8 } from "node:buffer";
import { BINARY_KEY } from "../../../core/engine/evidence/values.ts";
import type { Json, JsonObject } from "../../../core/lib/json.ts";
import { Failure } from "../../system/failure.ts";
import { MEBIBYTE, readBytes } from "../../system/files.ts";

const MOST_FOLDER_BYTES = 64 * MEBIBYTE;

/** A file as text, or as base64 if it isn't UTF-8. In both forms the engine hashes the file's own bytes. */
export function fileValue(path: string): Json {
  return asValue(readBytes(path));
}

/** The files that a glob or a folder stands for, as one object by name. */
export function folderValue(pattern: string, files: ReadonlyMap<string, string>): JsonObject {
  let total = 0;
  const entries = [...files].map(([name, path]) => {
    const bytes = readBytes(path);
    total += bytes.length;
    if (total > MOST_FOLDER_BYTES)
      throw new Failure(
        `${pattern} holds over ${MOST_FOLDER_BYTES / MEBIBYTE} MiB of files. Use a narrower glob.`,
      );
    // The engine knows an object of files by its keys, each of which has a dot or a slash.
    return [/[./]/.test(name) ? name : `./${name}`, asValue(bytes)];
  });
  return Object.fromEntries(entries);
}

function asValue(bytes: Buffer): Json {
  return isUtf8(bytes) ? bytes.toString() : { [BINARY_KEY]: bytes.toString("base64") };
}
