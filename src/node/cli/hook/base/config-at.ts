import { join, relative } from "node:path";
import { isJsonObject, type JsonObject } from "../../../../core/lib/json.ts";
import { parseJson } from "../../../../core/lib/parse-json.ts";
import { readFileAt } from "../../../repository/git/blobs.ts";
import type { Repository } from "../../../repository/git/repository.ts";
import { CONFIG_NAME } from "../../criteria/locate.ts";

/** The fields of `folder`'s nodcheck.json in a tree, unvalidated. One that is absent or broken has none. */
export async function configAt(repository: Repository, tree: string, folder: string): Promise<JsonObject> {
  const path = relative(repository.root, join(folder, CONFIG_NAME)).replaceAll("\\", "/");
  const parsed = parseJson(new TextDecoder().decode(await readFileAt(repository, tree, path)));
  return "value" in parsed && isJsonObject(parsed.value) ? parsed.value : {};
}
