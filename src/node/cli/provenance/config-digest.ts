import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { sha256 } from "../../../core/lib/bytes.ts";
import { stringifyJson } from "../../../core/lib/json.ts";
import { configDigest } from "../../../core/signing/format.ts";
import type { CodeSource } from "../../../core/signing/source.ts";
import type { Repository } from "../../repository/git/repository.ts";
import { Failure } from "../../system/failure.ts";
import { filesAtBase } from "../change/base-files.ts";
import { folderIn } from "../change/comparison.ts";
import { tryToRead } from "../change/guard.ts";
import type { Job } from "../check/job.ts";
import { jobFrom } from "../check/job-from.ts";
import type { Config } from "../criteria/config.ts";
import { ON_DISK } from "../criteria/files.ts";
import { configsAbove } from "../criteria/locate.ts";
import type { Source } from "../criteria/source.ts";
import type { Wanted } from "../evidence/gather.ts";

/**
 * Names the nodcheck.json, today's or the base's, that gives exactly the evidence of the job. If both do, it is the
 * one whose settings were in force.
 */
export async function configDigestsOf(
  job: Job,
  repository: Repository,
): Promise<Pick<CodeSource, "config_sha256" | "folder_sha256">> {
  const atBase = job.change && "base" in job.change ? [filesAtBase(job.change)] : [];
  const fitting: { path: string; digest: string; isInForce: boolean }[] = [];
  for (const files of [ON_DISK, ...atBase]) {
    const path = configPath(job.reference, files.exists);
    const source = path === undefined ? undefined : await tryToRead(path, files);
    if (path && source && !(source instanceof Failure) && gaveEvidence(source, job)) {
      const digest = configDigest(await files.read(path));
      fitting.push({ path, digest, isInForce: isInForce(source.config, job.config) });
    }
  }
  const used = fitting.find((file) => file.isInForce) ?? fitting[0];
  return { config_sha256: used?.digest, folder_sha256: used && folderDigest(repository, used.path) };
}

/** A change may add criteria to the file that holds, but not drop any. */
function isInForce({ criteria, ...settings }: Config, { criteria: held, ...heldSettings }: Config): boolean {
  const asked = new Set([criteria ?? []].flat().map((criterion) => JSON.stringify(criterion)));
  return (
    isDeepStrictEqual(settings, heldSettings) &&
    (!Array.isArray(held) || held.every((criterion) => asked.has(JSON.stringify(criterion))))
  );
}

/** The same commands check other code in another folder. It is hashed, since a record may be private. */
export function folderDigest(repository: Repository, configPath: string): string | undefined {
  const folder = folderIn(repository, dirname(configPath));
  return folder ? sha256(folder) : undefined;
}

function configPath(reference: string | undefined, exists: (path: string) => boolean): string | undefined {
  if (reference !== undefined && /\.json$/i.test(reference)) return resolve(reference);
  const folder = dirname(resolve(reference ?? "-"));
  return configsAbove(existsSync(folder) ? folder : ".", exists)[0];
}

/**
 * Whether all the job's evidence is from this config. Even an added value or file counts against it, since
 * one could pose as a command's result.
 */
function gaveEvidence(source: Source, job: Job): boolean {
  const [own, used] = [suppliesOf(jobFrom(source).wanted), suppliesOf(job.wanted)];
  // With no evidence to compare, only its settings can show that this file was used at all.
  if (own.size === 0 && stringifyJson(source.config) !== stringifyJson(job.config)) return false;
  return own.size === used.size && [...own].every(([key, supply]) => used.get(key) === supply);
}

/** How each key gets its value, as JSON to compare. An origin overrides a literal value. */
function suppliesOf({ given, origins }: Wanted): Map<string, string> {
  const values = Object.entries(given).map(([key, value]) => [key, { value }] as const);
  return new Map([...values, ...origins].map(([key, supply]) => [key, stringifyJson(supply)]));
}
