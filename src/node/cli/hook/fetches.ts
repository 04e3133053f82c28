import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../../../package.json";
import type { Repository } from "../../repository/git/repository.ts";
import { criteriaFilesOf } from "../../standing/criteria-files.ts";
import { writeText } from "../../system/files.ts";
import { WILDCARD } from "../criteria/locate.ts";

/**
 * Whether any criterion checks a URL, whose answer can change while no file does. Parsing criteria is too
 * slow for every stop, so a "no" is cached under the digest of their files.
 */
export async function fetchesUrls(repository: Repository, folder: string, tree: string): Promise<boolean> {
  const [config, ...named] = criteriaFilesOf(folder);
  if (!config) return false;
  const hash = createHash("sha256").update(version);
  for (const path of [config, ...named].filter(existsSync)) hash.update(readFileSync(path));
  // A glob may fit any file.
  if (named.some((path) => WILDCARD.test(path))) hash.update(tree);
  const digest = hash.digest("hex");
  const kept = join(
    repository.stateFolder,
    "offline-criteria",
    createHash("sha256").update(config).digest("hex"),
  );
  if (existsSync(kept) && readFileSync(kept, "utf8") === digest) return false;
  if (await (await import("./url-criteria.ts")).hasUrlCriteria(config)) return true;
  writeText(kept, digest);
  return false;
}
