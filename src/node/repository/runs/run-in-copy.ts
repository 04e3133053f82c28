import { join } from "node:path";
import type { Ignored } from "../copy/ignored.ts";
import type { Copy } from "../copy/make-copy.ts";
import { describeInstalledCopy, installedCopiesFor, loadedAsInstalled } from "./installed-copies.ts";
import { doubtAboutIsolation, leakIn } from "./isolation.ts";
import { linesBeyondLoading } from "./lines.ts";
import type { Command, CommandRun, CopyOptions, CopyRun, OpenCopy, TestResult } from "./run.ts";
import { type ProbedRun, type RunContext, runCommand } from "./run-command.ts";

/** Selecting it loads the test files and runs nothing in them. */
const NO_SUCH_TEST = "nodcheck_no_such_test";

/** Runs the commands in an existing copy. Proving isolation may leave the copy's source files corrupted. */
export async function runInCopy(
  plain: RunContext,
  copy: Copy,
  ignored: Ignored,
  commands: readonly Command[],
  options: CopyOptions,
): Promise<Omit<CopyRun, "tree">> {
  const mustProve = options.proveIsolation && !plain.settings.trustIsolation;
  const known = mustProve ? installedCopiesFor(copy) : [];
  const inCopy = (path: string): string => join(copy.copy, path);
  const siteFor = (name?: string): RunContext => ({
    ...plain,
    probeSettings: {
      ...plain.probeSettings,
      tracesLoads: mustProve,
      installedCopies: known.map(({ folder }) => folder),
      importRoots: options.importRoots?.map(inCopy),
      tracedFiles: options.traceLines?.map(inCopy),
      select: options.select && { files: options.select.files.map(inCopy), name },
    },
  });
  const name = options.select?.name;
  let observed = await runAll(siteFor(name), commands);
  // A runner may not find a test by the name that it reported, as with a subtest of `node --test`.
  const isMissed =
    name !== undefined && wasNarrowed(observed) && !observed.some(({ run }) => mayHaveRun(run, name));
  if (isMissed) observed = await runAll(siteFor(), commands);
  const isNarrowed = wasNarrowed(observed);
  const runs = observed.map(({ run }) => asSelected(run, copy, options));
  // Lines that some other test ran would be taken for this one's.
  const canTrace =
    options.traceLines && isNarrowed && runs.every(({ tests }) => tests.every(isAskedFor(options)));
  const linesRun =
    canTrace && linesBeyondLoading(copy.copy, observed, await runAll(siteFor(NO_SUCH_TEST), commands));
  const notIsolated = mustProve && (await doubtAboutIsolation(plain, copy, ignored, observed));
  const installedCopies = loadedAsInstalled(observed, copy, known);
  const outputs = observed.flatMap((one) => Object.entries(one.outputs));
  return {
    commands: runs,
    isNarrowed,
    outputs: Object.fromEntries(
      outputs.map(([path, text]) => [path, text.replaceAll(copy.copy, copy.workTree)]),
    ),
    ...(notIsolated && { notIsolated }),
    ...(installedCopies.length > 0 && { installedCopies }),
    ...(linesRun && { linesRun }),
  };
}

/**
 * For running commands one by one. The sources can't be corrupted to prove isolation here, so only leaks that
 * a probe traces are found.
 */
export function openCopy(
  plain: RunContext,
  copy: Copy,
  ignored: Ignored,
  { proveIsolation }: CopyOptions,
): OpenCopy {
  const tracesLoads = proveIsolation && !plain.settings.trustIsolation;
  const known = tracesLoads ? installedCopiesFor(copy) : [];
  const installedCopies = known.map(({ folder }) => folder);
  const site = { ...plain, probeSettings: { ...plain.probeSettings, tracesLoads, installedCopies } };
  return {
    root: copy.copy,
    async run(command): ReturnType<OpenCopy["run"]> {
      const observed = await runCommand(site, command);
      if (!tracesLoads) return observed.run;
      const [own] = loadedAsInstalled([observed], copy, known);
      const leak = (await leakIn(observed, copy, ignored)) ?? (own && describeInstalledCopy(own));
      return { ...observed.run, leak };
    },
  };
}

async function runAll(site: RunContext, commands: readonly Command[]): Promise<ProbedRun[]> {
  const observed: ProbedRun[] = [];
  for (const command of commands) observed.push(await runCommand(site, command));
  return observed;
}

function wasNarrowed(observed: readonly ProbedRun[]): boolean {
  return observed.some(({ events }) => events.some(({ type }) => type === "narrowed"));
}

function mayHaveRun({ tests, errors }: CommandRun, name: string): boolean {
  return errors.length > 0 || tests.some((test) => test.name === name && test.status !== "skipped");
}

/** Some runners report as skipped the tests that a selection left out. */
function asSelected(run: CommandRun, copy: Copy, options: CopyOptions): CommandRun {
  const tests = run.tests.filter((test) => test.status !== "skipped" || isAskedFor(options)(test));
  return { ...run, tests, output: run.output.replaceAll(copy.copy, copy.workTree) };
}

/** The selected tests, with their subtests and the tests that they are subtests of. */
function isAskedFor({ select }: CopyOptions): (test: TestResult) => boolean {
  const holds = (outer: string, inner: string): boolean =>
    inner.startsWith(outer) && /^(?:$|\/| > )/.test(inner.slice(outer.length));
  return ({ file, name }) => {
    if (!select) return true;
    const wanted = select.name ?? name;
    return (!file || select.files.includes(file)) && (holds(name, wanted) || holds(wanted, name));
  };
}
