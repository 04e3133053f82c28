import { basename } from "node:path";
import type { Payload } from "../../../core/signing/payload.ts";
import { isSelfCompared } from "../../../core/signing/self-compared.ts";
import { baseAt, commitOf, findBase, isAncestor, mergeBase, type NoBase } from "../../repository/git/base.ts";
import { openRepository, type Repository } from "../../repository/git/repository.ts";
import { Failure } from "../../system/failure.ts";
import { CONFIG_NAME } from "../criteria/locate.ts";
import { type Assurance, fails, holds } from "./assurance.ts";
import { changeNotes } from "./change-notes.ts";
import { checkoutOf, isAlteredSince, remarksOnCriteria } from "./criteria-edits.ts";
import { wholeId } from "./whole-id.ts";

const ASK_FOR_BASE = "Have the sender run `nodcheck check --base` on its branch.";
const NOT_FETCHED =
  "The judged change is not all here, so what it does to the criteria, tests and settings is not shown. Fetch it, and verify again.";

const NOT_COMPARED =
  "The criteria are from no checkout that has the base, so the change may have weakened them or their commands. Give the file in one.";

const NO_CHANGE = fails("base", "base_mismatch", `No change was judged. ${ASK_FOR_BASE}`);

interface OtherDemands {
  criteria?: string;
  commit?: string;
}

/**
 * Whether the record's base is where the judged code forked from `ref`. A later base hides part of the
 * change, and an earlier one lacks tests that the change may have weakened.
 */
export async function sameBase(payload: Payload, ref: string, demands: OtherDemands): Promise<Assurance> {
  const { source, items } = payload;
  const repository = await openRepository(".");
  const tip = "noBase" in repository ? undefined : await commitOf(repository, ref);
  if ("noBase" in repository || !tip) return sameId(source, ref, repository);
  if (await isAmbiguous(repository, ref)) {
    throw new Failure(`More than one ref is called ${ref}. Give --base in full, starting with refs/.`);
  }
  if (!source)
    return fails(
      "base",
      "no_source",
      `The record names no code, so it says nothing of ${ref}. ${ASK_FOR_BASE}`,
    );
  const { base, commit, head = commit } = source;
  if (!base || isSelfCompared(source)) return NO_CHANGE;
  const compared = `It was compared with ${base.slice(0, 7)}`;
  const fork = demands.commit && (await forkOfSameCode(repository, tip, demands.commit, source.tree));
  if (base !== tip && base !== fork && !(await isForkPoint(repository, base, tip, head))) {
    const hint = await adviceOnMismatch(repository, ref, tip, head);
    return fails(
      "base",
      "base_mismatch",
      `${compared}, which is not shown to be where it left ${ref}. ${hint}`,
    );
  }
  if ((await baseAt(repository, base, base)).tree === source.tree) return NO_CHANGE;
  if (fork && (await undoesLaterWork(repository, base, fork, source.tree))) {
    const why = `${demands.commit} left ${ref} later, at ${fork.slice(0, 7)}, and what it undoes of the commits between was not judged`;
    return fails("base", "base_mismatch", `${compared}, but ${why}.`);
  }
  const isDisclosed = items.some(({ kind, met }) => kind === "criteria_kept" && !met);
  const criteria = isDisclosed ? undefined : demands.criteria;
  const home = criteria && criteria !== "-" && (await checkoutOf(criteria, [base, tip]));
  if (home && (await isAlteredSince(home, base, criteria))) {
    const how =
      home.repository.isShallow || (await isAncestor(home.repository, base, "HEAD"))
        ? "drops or alters what it asked there, itself or in a file that it names, and the record doesn't say so. The sender must undo that, or disclose it and run `nodcheck check --base`"
        : `differs from what it asked there. This checkout is behind that commit: verify from one of ${ref}, with --commit`;
    return fails("base", "criteria_altered", `${compared}, but ${criteria} ${how}.`);
  }
  const work = await commitOf(repository, demands.commit ?? head);
  // Notes never decide anything, so a clone that lacks some objects still gives a verdict.
  const notes = await changeNotes(repository, base, source).catch(() => undefined);
  const remarks = home ? await remarksOnCriteria(home, criteria, { ref, tip, base, work }) : undefined;
  const cautions = [
    ...(work && notes ? [] : [NOT_FETCHED]),
    ...(remarks?.cautions ?? []),
    // A list from elsewhere is most likely the receiver's own, but a config is the project's.
    ...(criteria && !home && ["-", CONFIG_NAME].includes(basename(criteria)) ? [NOT_COMPARED] : []),
  ];
  notes?.push(...(remarks?.notes ?? []));
  const hasMovedOn = base !== tip && (await baseAt(repository, tip, tip)).tree !== source.tree;
  const since = hasMovedOn ? ` What ${ref} has gained since was not judged with it.` : "";
  return {
    ...holds("base", `${compared}, where it left ${ref}, the sender says.${since}`, cautions),
    ...(notes?.length && { notes }),
  };
}

async function adviceOnMismatch(
  repository: Repository,
  ref: string,
  tip: string,
  head: string,
): Promise<string> {
  if (repository.isShallow) return "This clone is shallow: run `git fetch --unshallow`, and verify again.";
  if (await isAncestor(repository, head, tip))
    return `${ref} holds the work already: give the id that it had before.`;
  return `Have the sender run \`nodcheck check --base ${ref}\` again, unless your ${ref} only needs fetching.`;
}

/** For a commit that is not here. */
function sameId(source: Payload["source"], ref: string, repository: Repository | NoBase): Assurance {
  const id = wholeId("--base", ref, repository);
  if (!source?.base || isSelfCompared(source)) return NO_CHANGE;
  if (source.base !== id) {
    const why = `not ${id.slice(0, 7)}. If that is a later commit of the same branch, verify in a clone that has it`;
    return fails("base", "base_mismatch", `It was compared with ${source.base.slice(0, 7)}, ${why}.`);
  }
  return holds("base", `It was compared with ${ref.slice(0, 7)}, the sender says.`, [NOT_FETCHED]);
}

/** Where `ref` left `tip`, if it holds the judged code. A squash or a rewording keeps a tree, but not its history. */
async function forkOfSameCode(
  repository: Repository,
  tip: string,
  ref: string,
  tree: string,
): Promise<string | undefined> {
  const commit = await commitOf(repository, ref);
  const isSame = commit !== undefined && (await baseAt(repository, ref, commit)).tree === tree;
  return isSame ? mergeBase(repository, tip, commit) : undefined;
}

/**
 * Whether the judged tree was put on a later commit that holds other work, as a careless squash does. A fork
 * point with the judged tree is the change itself, already merged.
 */
async function undoesLaterWork(
  repository: Repository,
  base: string,
  fork: string,
  judged: string,
): Promise<boolean> {
  if (await isAncestor(repository, fork, base)) return false;
  const treeOf = async (commit: string): Promise<string> => (await baseAt(repository, commit, commit)).tree;
  return ![judged, await treeOf(base)].includes(await treeOf(fork));
}

/** A fetch brings the sender's tags too, and git lets one stand in for a branch of its name. */
async function isAmbiguous(repository: Repository, knownRef: string): Promise<boolean> {
  const found = await findBase(repository, knownRef);
  return "noBase" in found && found.noBase === "unknown_ref";
}

/** A pull request's test merge is made on a commit of the target branch that may be later than the fork. */
async function isForkPoint(
  repository: Repository,
  base: string,
  tip: string,
  head: string,
): Promise<boolean> {
  const fork = await mergeBase(repository, tip, head);
  return (
    fork !== undefined && (await isAncestor(repository, base, tip)) && isAncestor(repository, fork, base)
  );
}
