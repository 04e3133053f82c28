import { stringifyJson } from "../../../core/lib/json.ts";
import { displayPath } from "../../system/files.ts";
import type { Job } from "../check/job.ts";
import { lintJob } from "../check/lint.ts";
import { adviceFor, type InSpec, mayBeTied } from "../criteria/in-spec.ts";
import { manualWords, placeOf, type SourcedCriterion, type SourceLine } from "../criteria/written.ts";
import { standIns } from "../evidence/wants.ts";
import { keysLacking } from "./sentences-with-evidence.ts";
import { type StaticTies, staticTies } from "./static-ties.ts";
import { withNamedFiles } from "./with-named-files.ts";

export interface SpecLintItem extends SourceLine {
  id: string;
  text: string;
  status: "read" | "bound" | "cited" | "manual" | "unproved";
  /** The names of tests that may prove it, the likeliest first. */
  suggestions: string[];
  /** The tests that are bound to the criterion, or cite it. */
  tests?: string[];
  check?: unknown;
  /** What a test's name must hold to cite it, and the file and id that `nodcheck bind` takes. */
  cite?: string;
  bind?: [string, string];
  problem?: string;
}

type Judgement = Pick<SpecLintItem, "status"> & Partial<SpecLintItem>;

/** How each criterion would be judged. It runs nothing, so tests are those that the source files declare. */
export async function lintCriteria(asRead: Job): Promise<{ ok: boolean; items: SpecLintItem[] }> {
  const job = await withNamedFiles(asRead);
  const sent = job.criteria.filter((written) => manualWords(written) === undefined);
  const readings = sent.length > 0 ? lintJob(job) : [];
  const readingOf = new Map(sent.map((written, at) => [written, readings[at]]));
  const lacking = keysLacking(job.criteria, { evidence: standIns(job.wanted), change: {} });
  const ties = job.criteria.some(mayBeTied) ? await staticTies(job) : undefined;

  function judgementOf(written: SourcedCriterion): Judgement {
    const { inSpec } = written;
    const { parsed, check, next } = readingOf.get(written) ?? {};
    if (!readingOf.has(written)) return { status: "manual" };
    if (ties && inSpec?.binding && parsed) return bound(inSpec, ties, check);
    const byTests =
      ties && inSpec?.by === "evidence" && lacking.get(inSpec)?.length !== 0 && tied(inSpec, ties);
    if (byTests && (byTests.status === "cited" || !inSpec.spec.isCheckList)) return byTests;
    // There is no evidence yet, so the only problem to report is a sentence that doesn't parse.
    return parsed ? { status: "read", check } : { status: "unproved", problem: next };
  }

  const items = job.criteria.map((written, index): SpecLintItem => {
    const { file, line, inSpec } = written;
    const text =
      inSpec?.item.text ??
      readingOf.get(written)?.criterion ??
      manualWords(written) ??
      stringifyJson(written.criterion);
    const { status, ...more } = judgementOf(written);
    return { id: inSpec?.item.id ?? `${index + 1}`, text, file, line, status, suggestions: [], ...more };
  });
  return { ok: items.every(({ status }) => status !== "unproved"), items };
}

function tied(subject: InSpec, ties: StaticTies): Judgement {
  const tests = ties.citing(subject);
  if (tests.length > 0) return { status: "cited", tests };
  if (ties.isOwnTest(subject)) return { status: "cited", tests: [subject.item.text] };
  return { status: "unproved", suggestions: ties.suggestedFor(subject), ...adviceFor(subject) };
}

function bound(subject: InSpec, ties: StaticTies, check: unknown): Judgement {
  const { tests, isStale, path = "", line } = subject.binding ?? {};
  const place = placeOf({ file: displayPath(path), line });
  if (isStale) {
    const problem = `${place}: its binding is stale, since it was made for other words. Bind it again.`;
    return { status: "unproved", suggestions: tests ?? ties.suggestedFor(subject), problem };
  }
  const absent = tests?.find((name) => !ties.declares(name));
  const problem =
    absent && `${place}: no test file declares "${absent}". Unless a run names it, it proves nothing.`;
  return tests ? { status: "bound", tests, problem } : { status: "bound", check };
}
