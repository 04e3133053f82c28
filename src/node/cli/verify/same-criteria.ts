import { basename, resolve } from "node:path";
import { LANGS } from "../../../core/lib/text.ts";
import { configDigest, criteriaDigest } from "../../../core/signing/format.ts";
import type { Payload } from "../../../core/signing/payload.ts";
import { readText } from "../../system/files.ts";
import { keptCriteria } from "../criteria/kept.ts";
import { CONFIG_NAME } from "../criteria/locate.ts";
import { readSource, type Source } from "../criteria/source.ts";
import { type SourcedCriterion, toSend } from "../criteria/written.ts";
import { asSent } from "./as-sent.ts";
import { type Assurance, fails, holds } from "./assurance.ts";

/** Whether this file gave the record's criteria and, if it is a nodcheck.json, its commands. */
export async function sameCriteria(payload: Payload, file: string): Promise<Assurance[]> {
  const source = await readSource(file);
  return [sameList(payload, file, source.criteria), ...sameCommands(payload, file, source)];
}

function sameList(payload: Payload, file: string, criteria: readonly SourcedCriterion[]): Assurance {
  const isAltered = payload.items.at(-1)?.kind === "criteria_kept";
  const endings = [[], ...(isAltered ? LANGS.map((lang) => [keptCriteria(lang)]) : [])];
  const written = endings
    .map((ending) => asSent([...criteria, ...ending], payload))
    .find(
      (list) => criteriaDigest(toSend(list).map(({ criterion }) => criterion)) === payload.criteria_sha256,
    );
  if (!written) {
    return fails("criteria", "criteria_mismatch", `The criteria that were checked are not those in ${file}.`);
  }
  const manual = written.length - payload.items.length;
  const except = manual > 0 ? `, except ${manual} left to a person` : "";
  return holds("criteria", `The criteria are those in ${file}${except}.`);
}

/** There is nothing to compare for a plain list, or a record that names no code. */
function sameCommands({ source }: Payload, file: string, { config }: Source): Assurance[] {
  if (!source || file === "-" || (basename(file) !== CONFIG_NAME && !config.run)) return [];
  if (source.config_sha256 === configDigest(readText(resolve(file)))) {
    return [holds("config", `The commands were those of ${file}, the sender says.`)];
  }
  const why = source.config_sha256
    ? "another version of it was used"
    : "options or another file gave some of the evidence";
  return [fails("config", "config_mismatch", `The commands are not shown to be those of ${file}: ${why}.`)];
}
