import { counted } from "../../../core/lib/text.ts";
import { caveatOf } from "../../../core/signing/caveat.ts";
import { BASIS_WORDS, basisOf } from "../../../core/signing/display.ts";
import type { Payload } from "../../../core/signing/payload.ts";
import { isSelfCompared } from "../../../core/signing/self-compared.ts";
import type { CodeSource } from "../../../core/signing/source.ts";
import { type Paint, printable, type Style } from "../../system/terminal.ts";
import type { Assurance } from "./assurance.ts";
import type { RecordInspection } from "./inspect.ts";

const PRIVATE = "The record is private, so it lacks the claims, which say how much each check showed.";

/** What `--json` prints. The payload's own fields are there only if the record is valid. */
interface Verification extends Partial<Payload> {
  /** Valid, passed, and all that was asked for. */
  ok: boolean;
  /** Signed by a trusted key, and unchanged. */
  valid: boolean;
  /** The code of the first thing that doesn't hold. */
  reason?: string;
  id?: string;
  checks: Assurance[];
}

export function verificationOf({ genuine, assurances }: RecordInspection): Verification {
  const reason = assurances.find(({ ok }) => !ok)?.code;
  const ok = reason === undefined && genuine?.payload.verdict === "pass";
  return {
    ok,
    valid: genuine !== undefined,
    reason,
    id: genuine?.id,
    ...genuine?.payload,
    checks: assurances,
  };
}

export function exitStatusOf({ ok, reason, needs_person }: Verification): number {
  if (ok) return 0;
  return needs_person && reason === undefined ? 3 : 1;
}

export function showVerification(verification: Verification, paint: Paint): string {
  const [word, colour, meaning] = lastLineOf(verification);
  const warn = (line: string): string => `${paint("yellow", "!")} ${printable(line)}`;
  return [
    ...(verification.valid ? showRecord(verification, paint) : []),
    ...verification.checks.flatMap(({ ok, message, cautions = [], notes = [] }) => [
      `${mark(ok, paint)} ${printable(message)}`,
      ...notes.map((note) => `    ${paint("yellow", "note")}  ${printable(note)}`),
      ...cautions.map(warn),
    ]),
    ...showUnasked(verification).map(warn),
    "",
    `${paint("bold", paint(colour, word))}  ${meaning}`,
  ].join("\n");
}

/** After a pass, lists what the user didn't ask to verify, so that the ticks aren't taken to cover it. */
function showUnasked({ ok, source, ci, checks }: Verification): string[] {
  const isAsked = (topic: Assurance["about"]): boolean => checks.some(({ about }) => about === topic);
  const unasked = [
    !isAsked("criteria") && "the criteria (--criteria)",
    source && !isAsked("config") && "the commands (--criteria nodcheck.json)",
    source && !isAsked("commit") && "the code (--commit)",
    source?.base && !isAsked("base") && "the base (--base)",
    ci && !isAsked("repository") && "the job's repository (--repository)",
    ci && !isAsked("workflow") && "its workflow (--workflow)",
  ].filter(Boolean);
  return ok && unasked.length > 0
    ? [`The sender's choice, not compared with yours: ${unasked.join(", ")}.`]
    : [];
}

function lastLineOf(verification: Verification): [word: string, colour: Style, meaning: string] {
  const { ok, valid, reason, needs_person, criteria_met, criteria_total, source, checks } = verification;
  if (!valid) return ["INVALID", "red", "trust nothing in this record"];
  if (reason) return ["REJECTED", "red", "the record is genuine, but doesn't show all that you required"];
  // The sender's count leaves out what it dropped from the receiver's file.
  const left = Math.max(source?.manual ?? 0, ...checks.map(({ manual = 0 }) => manual));
  const manual = left > 0 ? `, ${left} left to a person` : "";
  const caveats = caveatsOf(verification);
  const counts = `${criteria_met} of ${criteria_total} criteria met${manual}${caveats}`;
  if (needs_person) return ["NEEDS A PERSON", "yellow", counts];
  return ok ? ["PASS", caveats ? "yellow" : "green", counts] : ["FAIL", "red", counts];
}

function caveatsOf({ source, items, checks }: Verification): string {
  const isCommittedSince = source?.dirty && checks.some(({ about, ok }) => about === "commit" && ok);
  const cautions = checks.flatMap(({ cautions = [] }) => cautions).length;
  const caveat = caveatOf(isCommittedSince ? { items } : { source, items })?.en;
  return `${caveat ?? ""}${cautions > 0 ? `, with ${counted(cautions, "caution")} above` : ""}`;
}

function showRecord(verification: Verification, paint: Paint): string[] {
  const { id, issued_at, items = [] } = verification;
  const caution = "A declared claim rests on evidence that the deliverer sent, which may not be true.";
  const cautions = [
    ...(items.some(({ basis }) => basis === "declared") ? [paint("dim", caution)] : []),
    ...(items.some(({ claim }) => claim === undefined) ? [PRIVATE] : []),
  ];
  return [
    paint("bold", printable(`Record ${id}, issued ${issued_at}`)),
    ...showProvenance(verification).map(printable),
    ...items.flatMap((item) => showItem(item, verification, paint)),
    ...showSendersWords(verification).map(printable),
    ...cautions,
    "",
  ];
}

/** Also states what the record lacks, since a reader who sees no line assumes the best. */
function showProvenance({ source, ci, description }: Verification): string[] {
  // Any repository can call another's workflow, so the workflow's name doesn't say whose job it was.
  const job =
    ci && "repository" in ci
      ? ` in ${ci.host}/${ci.repository}: ${ci.workflow ?? "an unnamed workflow"} (${ci.run_url})`
      : "";
  const repository = !ci && description?.repository;
  return [
    ci
      ? `Sent by a CI job at ${ci.commit.slice(0, 7)}${job}`
      : "Sent by an agent. Nothing shows where it ran.",
    ...(repository ? [`The sender says that the repository is ${repository}`] : []),
    ...(source ? showSource(source) : ["It doesn't say which code was judged, or by which commands."]),
    ...(source && !ci
      ? ["The sender's environment, and files that git ignores, may have played a part."]
      : []),
  ];
}

function showSource(source: CodeSource): string[] {
  const changed = source.dirty ? " with changes that were not committed" : "";
  const base = isSelfCompared(source) ? "itself, so no change was judged" : source.base?.slice(0, 7);
  return [
    `The sender judged commit ${source.commit}${changed}${base ? `, compared with ${base}` : ""}`,
    ...(source.folder_sha256 ? ["Its commands ran in a folder below the top of the repository."] : []),
    ...(source.config_sha256 ? [] : ["Its commands and other evidence were not all from a nodcheck.json."]),
  ];
}

function showItem(item: Payload["items"][number], verification: Verification, paint: Paint): string[] {
  const { n, kind, met, claim = kind, origin, needs_person } = item;
  const { failed = [], description } = verification;
  const basis = BASIS_WORDS[basisOf(item)].en.toLowerCase();
  const remarks = `${basis}${origin ? ` at ${printable(origin)}` : ""}${needs_person ? ", needs a person" : ""}`;
  const sign = needs_person ? paint("yellow", "○") : mark(met, paint);
  const { id, text, tests = [] } = description?.criteria?.[n - 1] ?? {};
  const own = [id, text, ...tests.map((name) => `by the test "${name}"`)].filter(Boolean).join("  ");
  return [
    `${sign} ${printable(claim)}  ${paint("dim", `(${remarks})`)}`,
    ...failed.filter((failure) => failure.n === n).map(({ missing }) => `    ${printable(missing)}`),
    ...(own && own !== claim ? [paint("dim", `    In the sender's words: ${printable(own)}`)] : []),
  ];
}

function showSendersWords({ description }: Verification): string[] {
  const { disclosed = [], manual = [] } = description ?? {};
  return [
    ...disclosed.map(({ file, reason }) => `○ Disclosed, in the sender's words: ${file}: ${reason}`),
    ...manual.map(({ text = "" }) => `○ Left to a person, in the sender's words: ${text}`),
  ];
}

function mark(holds: boolean, paint: Paint): string {
  return holds ? paint("green", "✓") : paint("red", "✗");
}
