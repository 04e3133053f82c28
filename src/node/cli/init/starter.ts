import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "../../package-path.ts";
import { openRepository } from "../../repository/git/repository.ts";
import { Failure } from "../../system/failure.ts";
import { displayPath, fileFailure } from "../../system/files.ts";
import { formatJson } from "../../system/json-style.ts";
import { printable } from "../../system/terminal.ts";
import type { Config } from "../criteria/config.ts";
import { CONFIG_NAME, configsAbove, SCHEMA_FILE } from "../criteria/locate.ts";
import { ABOUT_TESTS, exitsWith0, NO_NEW_FAILURES, NO_NEW_SKIPS, succeeds } from "./criteria.ts";
import { type CommandSlot, detectCommands, folderWithTestsAbove } from "./detect.ts";
import { adviceOnNestedModules } from "./ecosystems/go.ts";
import { isInWorkspace } from "./ecosystems/node.ts";
import { withoutIncluded } from "./included.ts";
import { ignores } from "./project-files.ts";
import { describeLeak, describeTrial, type Trial, tryCommands } from "./trial.ts";

/** A cold cache or a busy machine can make a run several times slower than the trial. */
const HEADROOM = 5;
const LEAST_TIMEOUT_SECONDS = 120;

/** The schema in the project's node_modules, whose path is the same on every machine. */
const LOCAL_SCHEMA = `./node_modules/nodcheck/${SCHEMA_FILE}`;

const MACHINE_SCHEMA =
  '"$schema" is a path on this machine, for your editor. Delete that line before you share the file.';
const NO_COMMANDS = "No test, lint or build command could be used, so it asks only for a readme.";
const ONLY_THE_CHANGE = `No test, lint or build command could be used, so it asks only for "${NO_NEW_SKIPS}".`;
const NO_README =
  "There is none yet: the check will fail until you write README.md, or replace that criterion.";
const ADD_TESTS = `To check your tests, remove ${CONFIG_NAME} and run this again with --test "YOUR COMMAND".`;
const TRY_AGAIN = `No tests are checked. If a tool is missing, install it, remove ${CONFIG_NAME} and run \`nodcheck init\` again.`;
const ADD_CRITERIA =
  'Add your own criteria, or point "criteria_file" at a checklist. Then run `nodcheck check`.';
const ADD_CLEAN_COPY =
  'An old build can hide a break. To rule that out, for one more run, add "it works from a clean copy".';
const TESTS_FAIL = `Tests fail already, so the check will too. \`nodcheck init --allow-failing\` asks for "${NO_NEW_FAILURES}" instead.`;

const MARKS: Record<Trial["outcome"], string> = { passed: "✓", failed: "✗", untried: "○", left_out: "-" };

export interface Starter {
  config: Config;
  trials: Trial[];
  /** What was done. */
  summary: string;
  /** What to do with it. */
  next: string[];
}

interface Choices {
  allowsFailing: boolean;
  skipsTrial: boolean;
  /** The user's own test command. */
  test?: string;
  /** Gets a line as each trial ends. */
  report?(line: string): void;
}

/** Detects the project's commands, tries them, and writes a first nodcheck.json. */
export async function writeStarter({ allowsFailing, skipsTrial, test, report }: Choices): Promise<Starter> {
  const opened = await openRepository(".");
  const repository = "noBase" in opened ? undefined : opened;
  if (allowsFailing && !repository)
    throw new Failure("--allow-failing compares with a base, so it needs a git repository.");
  const keep = repository && (await ignores(".env")) ? [".env"] : undefined;
  const onTrial = (trial: Trial): void =>
    report?.(`${MARKS[trial.outcome]} ${printable(describeTrial(trial))}`);
  const slots = detectCommands(test);
  const tried = await tryCommands(slots, { skipsTrial, mayAmend: true, onTrial, keep });
  const trials = withoutIncluded(tried, slots, allowsFailing);
  for (const trial of trials) if (!tried.includes(trial)) onTrial(trial);
  const kept = trials.filter(({ outcome }) => outcome !== "left_out");
  const isTest = ({ job }: Pick<CommandSlot, "job">): boolean => job === "test";
  const { criteria, next, ...evidence } =
    kept.length > 0
      ? checkCommands(kept, allowsFailing, repository !== undefined)
      : checkReadme(repository !== undefined);
  const aboutChange = repository ? [...(kept.length > 0 ? ABOUT_TESTS : []), NO_NEW_SKIPS] : [];
  const config = { $schema: schemaReference(), criteria: [...criteria, ...aboutChange], ...evidence, keep };
  const content = formatJson(config);
  create(content);
  const aboutTests = kept.some(isTest)
    ? []
    : [...(trials.some(isTest) ? [TRY_AGAIN] : testsAbove()), ADD_TESTS];
  const buildsMembers = repository && isInWorkspace() && kept.some(({ job }) => job === "build");
  const aboutLayout = [...(buildsMembers ? [ADD_CLEAN_COPY] : []), ...adviceOnNestedModules()];
  const aboutSchema = config.$schema === LOCAL_SCHEMA ? [] : [MACHINE_SCHEMA];
  const summary = `${trials.length > 0 ? "\n" : ""}Wrote ${CONFIG_NAME}:\n\n${content.trimEnd()}`;
  const hidden = configsAbove(".")
    .slice(1, 2)
    .map(
      (path) =>
        `From this folder, it is now used in place of ${displayPath(path)}. Remove it to go back to that.`,
    );
  return {
    config,
    trials,
    summary,
    next: [...hidden, ...next, ...aboutTests, ...aboutLayout, ...aboutSchema, ADD_CRITERIA],
  };
}

function testsAbove(): string[] {
  const folder = folderWithTestsAbove();
  if (!folder) return [];
  return [
    `The folder ${relative(".", folder)} has a test command. To use it, remove this ${CONFIG_NAME} and run \`nodcheck init\` there.`,
  ];
}

type Draft = Config & { criteria: string[]; next: string[] };

function checkCommands(
  kept: readonly (Trial & Pick<CommandSlot, "key" | "job">)[],
  allowsFailing: boolean,
  isInRepository: boolean,
): Draft {
  const criteria = kept.flatMap(({ job, command, misread }) => {
    if (misread) return [exitsWith0(command), ...(job === "test" && isInRepository ? [NO_NEW_FAILURES] : [])];
    return allowsFailing && job === "test" ? NO_NEW_FAILURES : succeeds(command);
  });
  const slowest = Math.max(...kept.map(({ seconds = 0 }) => seconds));
  const failing = kept.filter(({ outcome }) => outcome === "failed");
  return {
    criteria: [...new Set(criteria)],
    run: Object.fromEntries(kept.map(({ key, command }) => [key, command])),
    timeout:
      slowest > 0 ? Math.max(LEAST_TIMEOUT_SECONDS, Math.ceil((slowest * HEADROOM) / 60) * 60) : undefined,
    next: [
      ...kept.flatMap((trial) => describeLeak(trial) ?? []),
      ...kept.flatMap(({ command, misread }) =>
        misread ? `\`${command}\` is asked only to exit with 0, since its output ${misread}.` : [],
      ),
      ...new Set(failing.flatMap((trial) => adviceOnFailure(trial, allowsFailing) ?? [])),
    ],
  };
}

function adviceOnFailure(
  { job, command, unexplained, stop }: Trial & Pick<CommandSlot, "job">,
  allowsFailing: boolean,
): string | undefined {
  if (job !== "test")
    return `\`${command}\` fails already, so the check will too. Mend it, or take it out of ${CONFIG_NAME}.`;
  if (stop) return `\`${command}\` fails already, so the check will too, even with --allow-failing. ${stop}`;
  if (unexplained)
    return `\`${command}\` fails already, so the check will too. --allow-failing won't help, since nodcheck read no failing test's name from it. Mend what its output reports.`;
  return allowsFailing ? undefined : TESTS_FAIL;
}

function checkReadme(isInRepository: boolean): Draft {
  const readme = readdirSync(".").find((name) => /^readme(?:\.\w+)?$/i.test(name));
  // A config needs at least one criterion. In a repository, the caller adds one about the change.
  if (!readme && isInRepository) return { criteria: [], next: [ONLY_THE_CHANGE] };
  return {
    criteria: ["there is a readme"],
    files: { readme: readme ?? "README.md" },
    next: [NO_COMMANDS, ...(readme ? [] : [NO_README])],
  };
}

function schemaReference(): string {
  return existsSync(LOCAL_SCHEMA) ? LOCAL_SCHEMA : pathToFileURL(packagePath(SCHEMA_FILE)).href;
}

function create(content: string): void {
  try {
    writeFileSync(CONFIG_NAME, content, { flag: "wx" });
  } catch (error) {
    throw fileFailure("write", CONFIG_NAME, error);
  }
}
