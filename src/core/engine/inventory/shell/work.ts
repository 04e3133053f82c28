import { setOf } from "../../../lib/text.ts";
import { termsOf } from "../../sentences/words/terms.ts";
import { EVERY_CHECK, type Job, jobOfTerm, jobsOfTerms } from "../jobs.ts";

/** What one simple command is for, judged by its words. */
export interface Purpose {
  /**
   * `setup` only prepares or prints. A `utility` is a general tool such as `tail`.
   * An `inquiry` only asks a tool about itself, as `tsc --version` does.
   */
  sort: "setup" | "utility" | "inquiry" | "program";
  /** The jobs that it surely does. None, for a program that isn't recognised. */
  does: Job[];
  /** The jobs that its words mention. Includes `does`. */
  mentions: Job[];
  /** It may run every check, as `make check` may. */
  mayDoAnything?: boolean;
}

const SETUP = setOf(
  `: . cd pushd popd set export unset source umask trap true sleep nvm mkdir rm cp mv touch chmod
  echo printf yes seq ls pwd date`,
);
const UTILITIES = setOf(
  `[ test false exit wait kill cat tee head tail grep egrep rg sed awk cut tr sort uniq wc jq less more column
  find which stat du diff cmp sha256sum git curl wget`,
);
/** Their `build`, `package` and `install` run the tests and the linters too. */
const LIFECYCLE_RUNNERS = setOf("gradle gradlew mvn mvnw");
/** These take several targets in one command. */
const TASK_RUNNERS = new Set([...LIFECYCLE_RUNNERS, ...setOf("make just rake turbo")]);
/** Words that come before the script or tool that is run, as `npx` does in `npx eslint`. */
const LAUNCHERS = new Set([
  ...TASK_RUNNERS,
  ...setOf(
    `npm pnpm yarn bun npx bunx node deno cargo go dotnet swift mix nx python python3 uv uvx poetry pipenv pip
    bundle composer sh bash env cross-env sudo nice timeout xargs exec run run-script dlx`,
  ),
]);
/** Two-word commands whose job differs from what either word suggests. */
const PAIRS: ReadonlyMap<string, Job> = new Map<string, Job>([
  ["npm ci", "other"],
  ["playwright install", "other"],
  ["cargo check", "typecheck"],
  ["ruff format", "format"],
  ["biome format", "format"],
  ["coverage run", "tests"],
]);
/** Options whose next word is their value, such as the folder in `make -C web test`. */
const TAKES_VALUE = /^(?:-[CFfw]|-pl?|--(?:prefix|filter|workspace|cwd|dir|directory|project))$/;
const ASKS_ABOUT_TOOL = /^(?:--(?:version|help|dry-run|init|show-?config|print-config)|-h)$/i;
/** These ask about the tool only as its sole argument. To a test runner, `-v` means verbose. */
const ASKS_ALONE = /^(?:-v|version|help)$/i;
/** Options that hide a failure: `--exit-zero` and the like, `make -i`, `make -n` and `find -exec … ;`. */
const HIDES_FAILURE =
  /(?<= )(?:--exit-zero|--(?:issues-)?exit-code[= ]0|--ignore-errors|--fail-never|(?<=^make (?:\S+ ){0,5})-[in]|-(?:exec|ok)(?:dir)?(?=.* ;(?: |$)))(?= |$)/;

export const UNKNOWN_WORK: Purpose = { sort: "program", does: [], mentions: [], mayDoAnything: true };

export function workOf(words: readonly string[]): Purpose {
  const [program = ":"] = words;
  const name = program.replace(/^(?:\/usr)?\/bin\//, "");
  if (SETUP.has(name)) return { sort: "setup", does: [], mentions: [] };
  const executed = name === "find" ? words.findIndex((word) => /^-(?:exec|ok)/.test(word)) : -1;
  if (executed > 0) return workOf(words.slice(executed + 1));
  if (UTILITIES.has(name)) return { sort: "utility", does: [], mentions: [] };
  const work = programWork(words);
  const isAlone = words.at(-2) === operandsOf(words).find((word) => !LAUNCHERS.has(word));
  const isInquiry =
    words.some((word) => ASKS_ABOUT_TOOL.test(word)) ||
    (isAlone && ASKS_ALONE.test(words.at(-1) ?? "") && !work.does.includes("tests"));
  return isInquiry ? { sort: "inquiry", does: [], mentions: [] } : work;
}

function programWork(words: readonly string[]): Purpose {
  const operands = operandsOf(words);
  const start = operands.findIndex((word) => !LAUNCHERS.has(word));
  const [launchers, rest] = start < 0 ? [operands, []] : [operands.slice(0, start), operands.slice(start)];
  const paired = PAIRS.get(`${launchers.at(-1)} ${rest[0]}`) ?? PAIRS.get(`${rest[0]} ${rest[1]}`);
  const sure = launchers.includes("node") && words.includes("--test") ? "tests" : paired;
  if (sure) return { sort: "program", does: [sure], mentions: [sure] };

  const hasTargets = launchers.some((word) => TASK_RUNNERS.has(word));
  const names = rest.slice(0, hasTargets ? undefined : 1).map(termsOf);
  const jobs = names.map((terms) => jobOfTerm(terms.find((term) => term !== "run") ?? ""));
  const does = jobs.filter((job) => job !== undefined);
  // The operands of a known tool are files. Those of an unknown one may say what it is to do.
  const terms = does.length > 0 ? names.flat() : rest.flatMap(termsOf);
  const mentions = jobsOfTerms(terms);
  // In `lint:check`, "check" doesn't mean every check.
  const isNarrow = mentions.length > 0 && mentions.every((job) => /lint|format|typecheck/.test(job));
  const isBroad =
    launchers.some((word) => LIFECYCLE_RUNNERS.has(word)) || terms.some((term) => EVERY_CHECK.has(term));
  return {
    sort: "program",
    does,
    mentions,
    mayDoAnything: (isBroad && !isNarrow) || (does.length > 0 && does.length < jobs.length),
  };
}

/** The words that are not options, variables or numbers, each without its folder. */
function operandsOf(words: readonly string[]): string[] {
  return words
    .filter((word, at) => !/^[-+\d]|^\w+=/.test(word) && !TAKES_VALUE.test(words[at - 1] ?? ""))
    .map((word) => word.replace(/^.*[/\\]|\.(?:exe|cmd|bat)$/g, ""));
}

/** The option that makes a command exit with 0 whatever it finds, if it has one. */
export function failureHidingOption(words: readonly string[]): string | undefined {
  return HIDES_FAILURE.exec(words.join(" "))?.[0];
}
