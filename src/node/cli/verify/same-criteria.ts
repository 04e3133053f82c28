import { basename, dirname, resolve } from "node:path";
import { KINDS } from "../../../core/engine/check.ts";
import { cut, LANGS } from "../../../core/lib/text.ts";
import { configDigest, criteriaDigest } from "../../../core/signing/format.ts";
import type { Payload } from "../../../core/signing/payload.ts";
import { splitNul, tryGit } from "../../repository/git/git.ts";
import { Failure } from "../../system/failure.ts";
import { displayPath, readText } from "../../system/files.ts";
import { tryToRead } from "../change/guard.ts";
import { ON_DISK } from "../criteria/files.ts";
import { keptCriteria } from "../criteria/kept.ts";
import { CONFIG_NAME } from "../criteria/locate.ts";
import { readEarly } from "../criteria/read-early.ts";
import { readSource, type Source } from "../criteria/source.ts";
import { manualWords, type SourcedCriterion, toSend } from "../criteria/written.ts";
import { asSent } from "./as-sent.ts";
import { type Assurance, fails, holds } from "./assurance.ts";

const MOST_CHARACTERS = 200;

/** Whether this file gave the record's criteria and, if it is a nodcheck.json, its commands. */
export async function sameCriteria(payload: Payload, file: string): Promise<Assurance[]> {
  const source = await readSource(file);
  return [sameList(payload, file, source.criteria), ...(await sameCommands(payload, file, source))];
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
    const hint = payload.source
      ? " If the change adds some, verify from a checkout of it. If its target has, ask for a new record."
      : "";
    const message = `The criteria that were checked are not those in ${file}.${hint}`;
    return fails("criteria", "criteria_mismatch", message);
  }
  const unjudged = payload.source?.base ? notJudgedOnChange(written, payload) : undefined;
  if (unjudged) {
    const why = `#${unjudged} is about the change and was judged on the sender's evidence alone`;
    return fails("criteria", "criteria_mismatch", `The words are those in ${file}, but ${why}.`);
  }
  const manual = written.length - payload.items.length;
  const notes = wordsLacking(written, payload);
  const except = manual > 0 ? `, except ${manual} left to a person` : "";
  return {
    ...holds("criteria", `The criteria are those in ${file}${except}.`),
    ...(manual > 0 && { manual }),
    ...(notes.length > 0 && { notes }),
  };
}

/** A record doesn't say what a spec's tied criterion asks, nor what was left to a person. The receiver's file does. */
function wordsLacking(written: readonly SourcedCriterion[], { items }: Payload): string[] {
  const wordsOf = ({ id, text }: SourcedCriterion, fallback = ""): string =>
    cut([id, text ?? fallback].filter(Boolean).join("  "), MOST_CHARACTERS);
  return [
    ...toSend(written).flatMap((one, at) =>
      items[at]?.kind === "tied_tests" ? `Claim ${at + 1} is of ${wordsOf(one)}` : [],
    ),
    ...written.flatMap((one) =>
      manualWords(one) === undefined ? [] : `Left to a person: ${wordsOf(one, manualWords(one))}`,
    ),
  ];
}

/** A request with no `change` reads "the existing tests still pass" as "tests pass", under the same digest. */
function notJudgedOnChange(written: readonly SourcedCriterion[], { items }: Payload): number | undefined {
  const sent = written.filter((criterion) => manualWords(criterion) === undefined);
  if (sent.length !== items.length) return undefined;
  const judgesChange = (kind = ""): boolean => KINDS.get(kind)?.needs !== undefined;
  return items.find(
    ({ kind, met }, at) =>
      met && !judgesChange(kind) && judgesChange(readEarly(sent[at] as SourcedCriterion, {})?.type),
  )?.n;
}

/** There is nothing to compare for a plain list, or a record that names no code. */
async function sameCommands(payload: Payload, file: string, { config }: Source): Promise<Assurance[]> {
  const { source } = payload;
  if (!source || file === "-" || (basename(file) !== CONFIG_NAME && !config.run)) return [];
  if (source.config_sha256 === configDigest(readText(resolve(file)))) {
    const twins = await twinsOf(payload, resolve(file));
    const caution = `It fits ${cut(twins.join(", "), MOST_CHARACTERS)} just as well: a record doesn't say in which folder its commands ran.`;
    return [
      holds(
        "config",
        `The commands were those of ${file}, the sender says.`,
        twins.length > 0 ? [caution] : [],
      ),
    ];
  }
  const why = source.config_sha256
    ? "another version of it was used. If the change alters it, verify from a checkout of the change"
    : "options or another file gave some of the evidence";
  return [fails("config", "config_mismatch", `The commands are not shown to be those of ${file}: ${why}.`)];
}

/** The files in this one's repository that the record also fits, as those of a monorepo's packages often do. */
async function twinsOf(payload: Payload, path: string): Promise<string[]> {
  const root = dirname(path);
  const args = [
    "grep",
    "--no-color",
    "--no-full-name",
    "-lzF",
    "-e",
    '"criteria',
    "--",
    ":(top,glob)**/*.json",
  ];
  const { stdout } = await tryGit({ root }, args, { variables: { GIT_LITERAL_PATHSPECS: "0" } });
  const twins: string[] = [];
  for (const other of splitNul(stdout).map((name) => resolve(root, name))) {
    const read = other === path ? undefined : await tryToRead(other, ON_DISK);
    if (!read || read instanceof Failure || configDigest(readText(other)) !== payload.source?.config_sha256)
      continue;
    if (sameList(payload, other, read.criteria).ok) twins.push(displayPath(other));
  }
  return twins;
}
