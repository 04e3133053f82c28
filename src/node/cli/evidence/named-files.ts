// A file that a criterion names is read from the repository, if nothing else gives it.
import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { Evidence } from "../../../core/engine/evidence/evidence.ts";
import { holdsReport } from "../../../core/engine/inventory/inventory.ts";
import type { Json } from "../../../core/lib/json.ts";
import { type Listing, listRepository, ownFile, ownFilesLike } from "./listing.ts";
import { fileValue, folderValue } from "./values.ts";
import { leadsInto, RUN_KINDS, type TrialEvidence, wantsOf } from "./wants.ts";

const DOCUMENT = /\.(?:md|mdx|markdown|rst|adoc|txt)$/i;

export interface NamedValue {
  key: string;
  value: Json;
  /** The files that it is made of. */
  files: string[];
}

/** A file or folder that a name in a criterion may refer to, and the kinds of check that may read it. */
interface Candidate {
  key: string;
  kinds: RegExp;
  files: string[];
  /** The value to parse the criterion against. For a folder, which may be large, it is a placeholder. */
  sample: Json;
  read(): Json;
}

const ANY_KIND = /./;
const TEXT_KINDS = /^text_/;
const DOCUMENT_KINDS = /^(?:text_|evidence_present|hash_matches)/;

/**
 * Reads the files that the criteria name and the evidence lacks. Names are relative to `folder`, or else to
 * the repository's root.
 */
export async function namedFiles(
  lacking: readonly { criterion: Json; names: string[] }[],
  trial: TrialEvidence,
  folder: string,
): Promise<NamedValue[]> {
  const listing = await listRepository(folder);
  if (!listing) return [];
  const folders = [...new Set([realpathSync(folder), listing.root])];
  const values = new Map<string, NamedValue>();
  for (const { criterion, names } of lacking) {
    const candidates = names.flatMap((name) => candidateFor(name, folders, listing) ?? []);
    const samples = Object.fromEntries(candidates.map(({ key, sample }) => [key, sample]));
    const wants = wantsOf(criterion, { ...trial, evidence: { ...samples, ...trial.evidence } }) ?? [];
    for (const { key, kinds, files, sample, read } of candidates) {
      const isWanted = wants.some(
        ({ type, path }) => leadsInto(path, key) && kinds.test(type) && !RUN_KINDS.includes(type),
      );
      const isTaken = values.has(key) || Object.hasOwn(trial.evidence, key);
      if (isWanted && !isTaken && !isReport(sample)) values.set(key, { key, value: read(), files });
    }
  }
  return [...values.values()];
}

function candidateFor(name: string, folders: readonly string[], listing: Listing): Candidate | undefined {
  for (const folder of folders) {
    const found =
      asFile(name, folder, listing) ?? asDocument(name, folder, listing) ?? asFolder(name, folder, listing);
    if (found) return found;
  }
  return undefined;
}

/** `package.json.version` and `$["package.json"].version` lead into the file `package.json`. */
function asFile(name: string, folder: string, listing: Listing): Candidate | undefined {
  const path = /^\$\[["'](.*?)["']\]/.exec(name)?.[1] ?? name;
  const ends = [path.length, ...[...path.matchAll(/(?<=\.\w+)[.[]/g)].map(({ index }) => index).reverse()];
  for (const key of ends.map((end) => path.slice(0, end))) {
    const file = ownFile(listing, resolve(folder, key));
    if (file) return fileCandidate(key, file, /[./]/.test(key) ? ANY_KIND : DOCUMENT_KINDS);
  }
  return undefined;
}

/** Finds a document by its name in any case, with or without extension: "changelog" finds CHANGELOG.md. */
function asDocument(name: string, folder: string, listing: Listing): Candidate | undefined {
  const fits = (key: string): boolean =>
    [key, key.replace(DOCUMENT, "")].some((each) => each.toLowerCase() === name.toLowerCase());
  const [key] = [...ownFilesLike("*", folder, listing).keys()].filter(fits);
  return key === undefined ? undefined : fileCandidate(key, resolve(folder, key), DOCUMENT_KINDS);
}

/**
 * A word with no `/` or `*` names a folder only for text searches: "at least 3 tests" is not about tests/.
 */
function asFolder(key: string, folder: string, listing: Listing): Candidate | undefined {
  const files = ownFilesLike(key, folder, listing);
  if (files.size === 0) return undefined;
  const kinds = /[/*]/.test(key) ? ANY_KIND : TEXT_KINDS;
  return {
    key,
    kinds,
    files: [...files.keys()],
    sample: { "a.txt": "" },
    read: () => folderValue(key, files),
  };
}

function fileCandidate(key: string, path: string, kinds: RegExp): Candidate {
  const value = fileValue(path);
  return { key, kinds, files: [key], sample: value, read: () => value };
}

/** A test or coverage report found in the repository may be stale, so it is never picked up. */
function isReport(value: Json): boolean {
  const evidence = new Evidence({});
  return holdsReport("tests", value, evidence) || holdsReport("coverage", value, evidence);
}
