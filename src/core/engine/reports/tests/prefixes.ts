/** Timestamps that CI services put before each line. */
const STAMPS = [
  /(?:[^\t\r\n]{1,100}\t[^\t\r\n]{1,100}\t)?\uFEFF?\[?\d{4}-\d\d-\d\dT[\d:.]{8,20}Z\]?/, // GitHub, Jenkins
  /\[\d\d:\d\d:\d\d\]/, // TeamCity
  /#\d{1,4} \d{1,5}\.\d{1,3}/, // docker build
];
/** Prefixes that name the task that wrote a line, when tasks run in parallel. */
const TASKS = [
  /[\w.-]{1,60}[-_]\d{1,3} {1,30}\|/, // docker compose
  /[\w@./-]{1,80}[: ]test(?::[\w-]{1,30})?:/, // Turborepo, pnpm
];
const PREFIX = new RegExp(`^(?:${anyOf([...STAMPS, ...TASKS])})(?: |$)`, "gm");
const TASK_LINE = new RegExp(`^(${anyOf(TASKS)})(?: |$)(.*)`, "gm");
/** Nx and Lerna prefix a line with the project's name alone. */
const PROJECT_LINE = /^([A-Za-z@][\w@./-]{0,80}):(?: |$)(.*)/gm;
const NX = /^(?:>? {1,2}NX {2}|> nx run |lerna )/m;
const MOST_TASKS = 1_000;

/** Whether some lines hold a test run. */
type IsRun = (lines: string) => boolean;

export function withoutPrefixes(content: string): string {
  return content.replace(PREFIX, "");
}

export function isFromNx(log: string): boolean {
  return NX.test(log);
}

export function withoutTasks(content: string, isRun: IsRun): string {
  return withoutPrefixes(groupByTask(content, TASK_LINE, isRun));
}

export function withoutProjects(log: string, isRun: IsRun): string {
  return groupByTask(log, PROJECT_LINE, isRun);
}

/**
 * Moves each task's interleaved lines to where the task ended, since a reader parses one run at a time.
 * Ordinary text can look like a prefix, so a prefix counts only if `isRun` accepts its lines.
 */
function groupByTask(log: string, prefixedLine: RegExp, isRun: IsRun): string {
  const tasks = new Map<string, { lines: string[]; end: number }>();
  for (const { 1: name = "", 2: line = "", index } of log.matchAll(prefixedLine)) {
    if (!tasks.has(name) && tasks.size >= MOST_TASKS) continue;
    const lines = tasks.get(name)?.lines ?? [];
    if (line) lines.push(line);
    tasks.set(name, { lines, end: index });
  }
  for (const [name, { lines }] of tasks) if (lines.length < 2 || !isRun(lines.join("\n"))) tasks.delete(name);
  if (tasks.size === 0) return log;
  return log.replace(prefixedLine, (whole, name, _, index) => {
    const task = tasks.get(name);
    if (!task) return whole;
    return index === task.end ? task.lines.join("\n") : "";
  });
}

function anyOf(patterns: readonly RegExp[]): string {
  return patterns.map(({ source }) => source).join("|");
}
