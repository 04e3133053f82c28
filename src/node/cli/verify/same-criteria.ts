import { basename, dirname, resolve } from "node:path";
import { unrunTestsIn } from "../../../core/codes/unrun-claims.ts";
import { KINDS } from "../../../core/engine/check.ts";
import { cut, LANGS, setOf } from "../../../core/lib/text.ts";
import { configDigest, criteriaDigest } from "../../../core/signing/format.ts";
import type { Payload } from "../../../core/signing/payload.ts";
import type { CodeSource } from "../../../core/signing/source.ts";
import { openRepository } from "../../repository/git/repository.ts";
import { readText } from "../../system/files.ts";
import { keptCriteria } from "../criteria/kept.ts";
import { CONFIG_NAME } from "../criteria/locate.ts";
import { readEarly } from "../criteria/read-early.ts";
import { readSource, type Source } from "../criteria/source.ts";
import { manualWords, type SourcedCriterion, toSend } from "../criteria/written.ts";
import { folderDigest } from "../provenance/config-digest.ts";
import { asSent } from "./as-sent.ts";
import { type Assurance, fails, holds } from "./assurance.ts";

const MOST_CHARACTERS = 200;
const NO_REPLAY =
  'Without "the original checks still pass", the record doesn\'t say whether old tests still pass or were weakened, or new ones ran.';

/** Whether this file gave the record's criteria and, if it is a nodcheck.json, its commands. */
export async function sameCriteria(payload: Payload, file: string): Promise<Assurance[]> {
  const source = await readSource(file);
  const list = sameList(payload, file, source.criteria);
  if (list.ok && !payload.source && source.config.run)
    return [{ ...list, cautions: [`The record names no commands, so they may not be those of ${file}.`] }];
  return [list, ...(await sameCommands(payload, file, source))];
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
    const place = criteria.some(({ id }) => id) ? " A spec must also have the sender's name and folder." : "";
    const message = `The criteria that were checked are not those in ${file}.${hint}${place}`;
    return fails("criteria", "criteria_mismatch", message);
  }
  const unjudged = payload.source?.base ? notJudgedOnChange(written, payload) : undefined;
  if (unjudged) {
    const why = `#${unjudged} is about the change and was judged on the sender's evidence alone`;
    return fails("criteria", "criteria_mismatch", `The words are those in ${file}, but ${why}.`);
  }
  const manual = written.length - payload.items.length;
  const isUnreplayed = payload.source?.base && !payload.items.some(({ kind }) => kind === "original_checks");
  const notes = [...wordsLacking(written, payload), ...(isUnreplayed ? [NO_REPLAY] : [])];
  const except = manual > 0 ? `, except ${manual} left to a person` : "";
  return {
    ...holds("criteria", `The criteria are those in ${file}${except}.`, [
      ...unjudgedSuite(payload),
      ...unrunTests(payload),
    ]),
    ...(manual > 0 && { manual }),
    ...(notes.length > 0 && { notes }),
  };
}

/** These kinds run the tests, and can be met while some fail. */
function unjudgedSuite({ items }: Payload): string[] {
  const has = (kinds: string): boolean => items.some(({ kind }) => setOf(kinds).has(kind));
  return has("tied_tests no_tests_removed test_fails_without_change") &&
    !has("tests_pass exit_code original_checks no_new_failures clean_copy")
    ? ["No criterion asks that all the tests pass, so some may have failed."]
    : [];
}

/** Only the claim on the original checks counts the tests that did not run. */
function unrunTests({ items }: Payload): string[] {
  const item = items.find(({ kind }) => kind === "original_checks");
  if (!item) {
    const isCounted = items.some(({ kind }) => kind === "no_tests_removed");
    return isCounted ? ["Without the original checks, a count of tests doesn't say which did not run."] : [];
  }
  if (item.claim === undefined)
    return ["A private record doesn't say how many tests, new or old, did not run."];
  const { newNotRun, newFailing, oldSkipped } = unrunTestsIn(item.claim);
  return [
    newFailing && "Some of the change's new or edited tests fail.",
    newNotRun && "Some of the change's new tests did not run, so they show nothing.",
    !newNotRun &&
      item.claim.endsWith("…") &&
      "The claim was cut short, so it may not say that new tests did not run.",
    oldSkipped && "Some of the base's tests are skipped now, so they won't guard later changes.",
  ].filter((caution) => caution !== false);
}

/** A record doesn't say what a spec's bound criterion asks, nor what was left to a person. The receiver's file does. */
function wordsLacking(written: readonly SourcedCriterion[], { items }: Payload): string[] {
  const wordsOf = ({ id, text }: SourcedCriterion, fallback = ""): string =>
    cut([id, text ?? fallback].filter(Boolean).join("  "), MOST_CHARACTERS);
  return [
    ...toSend(written).flatMap((one, at) =>
      items[at]?.kind === "tied_tests" || (one.id && items[at]?.needs_person)
        ? `Claim ${at + 1} is of ${wordsOf(one)}`
        : [],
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
    const cautions = await otherFolder(source, file);
    return [holds("config", `The commands were those of ${file}, the sender says.`, cautions)];
  }
  const why = source.config_sha256
    ? "another version of it was used, such as the change's or the base's. Verify from a checkout that has it"
    : "options or another file gave some of the evidence";
  return [fails("config", "config_mismatch", `The commands are not shown to be those of ${file}: ${why}.`)];
}

/** A file that lies in no repository is taken for the one at the top. */
async function otherFolder(source: CodeSource, file: string): Promise<string[]> {
  const repository = await openRepository(dirname(resolve(file)));
  const expected = "noBase" in repository ? undefined : folderDigest(repository, resolve(file));
  if (source.folder_sha256 === expected) return [];
  const where = source.folder_sha256
    ? "They ran in another folder"
    : "They are not shown to have run in its folder";
  return [`${where}, so they may have checked other code.`];
}
