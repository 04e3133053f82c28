import type { Budget } from "../../budget.ts";
import { linesOf } from "../lines.ts";
import { explainFailures } from "./log-details.ts";
import { isFromNx, withoutPrefixes, withoutProjects, withoutTasks } from "./prefixes.ts";
import * as registry from "./runners/registry.ts";
import type { Runner } from "./runners/runner.ts";
import { StrayFailures } from "./stray-failures.ts";
import { Tally } from "./tally.ts";
import { CRASH, failureIn } from "./trouble.ts";

const RUNNERS = Object.values(registry);
const LINE_COST = 30;

/** Parses console output in one pass. Each runner whose `sign` matches the log is fed every line. */
export function readLog(content: string, budget: Budget): Tally | undefined {
  const { log, runners } = findRunners(content);
  if (runners.length === 0) return undefined;
  const tally = new Tally();
  const readers = runners.map((runner) => runner.reader(tally, budget));
  const outside = new StrayFailures();
  for (const line of linesOf(log)) {
    budget.spend(LINE_COST * (readers.length + 1));
    if (readers.some((reader) => reader.isQuoting?.(line))) continue;
    const { runs } = tally;
    const wasInRun = readers.some((reader) => reader.isInRun(line));
    for (const reader of readers) reader.read(line);
    if (CRASH.test(line)) tally.addFault("crashed", line);
    if (runners.some(({ start }) => start?.test(line))) outside.startRun();
    outside.read(line, wasInRun || readers.some((reader) => reader.isInRun(line)));
    if (tally.runs > runs) outside.endRun();
  }
  for (const reader of readers) if (!reader.finish()) tally.addFault("unfinished");
  if (tally.runs === 0 && tally.faults.size === 0) tally.addFault("unfinished");
  if (tally.counts.failed === 0) tally.addFaults(outside.finish());
  else explainFailures(tally.cases, log, runners, budget);
  for (const { name } of runners) tally.formats.add(name);
  return tally;
}

/** Finds crashes and failure summaries in output that holds no recognized test run. */
export function faultsInOutput(content: string): Tally {
  const tally = new Tally();
  for (const line of linesOf(withoutPrefixes(content))) {
    if (CRASH.test(line)) return tally.addFault("crashed", line);
    if (failureIn(line) === "verdict") tally.addFault("stray_failure", line);
  }
  return tally;
}

function findRunners(content: string): { log: string; runners: Runner[] } {
  const isRun = (lines: string): boolean => runnersIn(lines).length > 0;
  const plain = withoutTasks(content, isRun);
  const runners = runnersIn(plain);
  if (runners.length > 0 && !isFromNx(plain)) return { log: plain, runners };
  const log = withoutProjects(plain, isRun);
  return { log, runners: log === plain ? runners : runnersIn(log) };
}

function runnersIn(log: string): Runner[] {
  return RUNNERS.filter(({ sign }) => sign.test(log));
}
