import { claude, claudeSettings } from "../../hosts/adapters/claude.ts";
import { findLauncher } from "../../hosts/launcher.ts";
import { append } from "../../standing/ledger/file.ts";
import { describeTornLine, readHistory } from "../../standing/ledger/read.ts";
import { type LedgerHistory, newStanding } from "../../standing/ledger/replay.ts";
import { currentActor, parseLevel } from "../../standing/levels.ts";
import { realPath } from "../../standing/paths.ts";
import { createSettings, isStandingOn, readSettings, settingsPath } from "../../standing/settings.ts";
import { entryAt } from "../../system/files.ts";
import { printable } from "../../system/terminal.ts";
import { levelChange, shownEvents, table } from "./entries.ts";

const LOG_LENGTH = 20;
const STOP_SECONDS = 1_800;

export interface Printout {
  json: object;
  text: string;
  /** Problems that make the hook ask about every call: a torn ledger line, or broken settings. */
  warnings?: string[];
  status?: 1;
}

export interface Subcommand {
  operands: string;
  about: string;
  /** The fewest and the most operands. */
  takes: readonly [number, number];
  run: (operands: string[]) => Promise<Printout>;
}

export const SUBCOMMANDS: ReadonlyMap<string, Subcommand> = new Map<string, Subcommand>([
  [
    "init",
    {
      operands: "[WORKSPACE]",
      about: "Turn standing on, for this folder by default. Existing settings are kept.",
      takes: [0, 1],
      run: init,
    },
  ],
  [
    "show",
    {
      operands: "[ACTOR]",
      about: "Show each actor's level, passes, fails and last event. This is the default.",
      takes: [0, 1],
      run: show,
    },
  ],
  ["log", { operands: "[ACTOR]", about: `Show the last ${LOG_LENGTH} events.`, takes: [0, 1], run: log }],
  [
    "set",
    {
      operands: "ACTOR LEVEL REASON",
      about: "Set a level, L0 to L3. This is the only way to L3, and the way back from a torn ledger line.",
      takes: [3, Number.POSITIVE_INFINITY],
      run: set,
    },
  ],
  [
    "proof",
    {
      operands: "file|http|command TARGET EXPECT",
      about: "Check that TARGET has the sha256 EXPECT, or holds that text.",
      takes: [3, 3],
      run: proof,
    },
  ],
]);

async function init([folder = "."]: string[]): Promise<Printout> {
  const created = !isStandingOn();
  const wanted = realPath(folder, process.cwd());
  if (!entryAt(wanted)?.isDirectory()) throw new Error(`There is no folder at ${folder}. Check the path.`);
  if (created) createSettings(wanted);
  const { workspace } = readSettings(wanted);
  const text = [
    `Standing is ${created ? "now" : "already"} on for ${workspace}. Its settings are in ${settingsPath()}.`,
    `It takes effect once ${claude.title}'s settings (${claude.hookFile.path}) hold:`,
    JSON.stringify(claudeSettings({ launcher: findLauncher(), stopSeconds: STOP_SECONDS }, true)),
  ].join("\n");
  return { json: { created, workspace, settings: settingsPath() }, text };
}

async function show([named]: string[]): Promise<Printout> {
  const history = await readHistory();
  const lastEvents = new Map(shownEvents(history.entries).map((event) => [event.actor, event]));
  const actors = new Set(named ? [named] : [currentActor(), ...history.standings.keys()]);
  const standings = [...actors].map((actor) => {
    const { level, passes, fails, streak } = history.standings.get(actor) ?? newStanding();
    return { actor, level, passes, fails, streak, last_event: lastEvents.get(actor) ?? null };
  });
  const rows = standings.map(({ actor, level, passes, fails, last_event: last }) => {
    return [actor, level, `${passes}`, `${fails}`, last ? `${last.at} ${last.event} ${last.detail}` : "none"];
  });
  return {
    json: { ...standings[0], others: standings.slice(1) },
    text: table([["actor", "level", "passes", "fails", "last event"], ...rows]),
    warnings: warningsFor(history),
  };
}

async function log([actor]: string[]): Promise<Printout> {
  const history = await readHistory();
  const entries = history.entries.filter(({ event }) => actor === undefined || event.actor === actor);
  const events = shownEvents(entries).slice(-LOG_LENGTH);
  const rows = events.map((it) => [
    it.at,
    it.actor,
    it.event,
    levelChange(it.level_before, it.level),
    it.detail,
  ]);
  return { json: { events }, text: table(rows) || "No events yet.", warnings: warningsFor(history) };
}

async function set([name = "", typed, ...words]: string[]): Promise<Printout> {
  const [actor, level, reason] = [name.trim(), parseLevel(typed), words.join(" ").trim()];
  if (!level) throw new Error(`"${typed}" is not a level. Use L0, L1, L2 or L3.`);
  if (!actor || !reason) throw new Error("Neither ACTOR nor REASON may be blank: the ledger keeps both.");
  append(actor, { type: "set", level, reason });
  const warnings = warningsFor(await readHistory());
  return { json: { actor, level, reason }, text: `${printable(actor)} is now at ${level}.`, warnings };
}

async function proof([kind = "", target = "", expected = ""]: string[]): Promise<Printout> {
  const { prove } = await import("../../standing/proofs/prove.ts");
  const { entry, mismatch } = await prove(kind.toLowerCase(), target, expected);
  const { event, isRepeat, levelBefore, level } = entry;
  const pass = isRepeat ? "Pass, but not counted: this content was proved before" : "Pass";
  return {
    json: {
      result: mismatch ? "mismatch" : "pass",
      reason: mismatch,
      counted: !isRepeat,
      actor: event.actor,
      level_before: levelBefore,
      level,
    },
    text: `${mismatch ? `Mismatch: ${mismatch}` : pass}. ${printable(event.actor)}: ${levelChange(levelBefore, level)}.`,
    status: mismatch ? 1 : undefined,
  };
}

function warningsFor({ tornLine }: LedgerHistory): string[] {
  const torn = tornLine ? [describeTornLine(tornLine)] : [];
  try {
    readSettings(process.cwd());
    return torn;
  } catch (error) {
    return [...torn, (error as Error).message];
  }
}
