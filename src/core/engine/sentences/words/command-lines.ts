const RUNNER =
  /^(?:(?:npm|pnpm|yarn|bun)(?: run(?:-script)?)?|npx|make|just|cargo|go|mvn|(?:\.\/)?gradlew?|dotnet|python3? -m|(?:uv|poetry) run) (?=\S)/;
const PROGRAM =
  /^(?:docker|git|node|python3?|bash|sh|terraform|kubectl|helm|pip|tsc|ruff|mypy|eslint|pytest) /;

/** Whether unquoted words start like a command line: "npm run build". */
export function startsAsCommand(words: string): boolean {
  return RUNNER.test(words) || PROGRAM.test(words);
}

/** `build` for `npm run build`. */
export function scriptOf(line: string): string {
  return spaced(line).replace(RUNNER, "");
}

/** One spelling for lines that run the same thing, such as `npm test` and `npm run test`. */
export function canonical(line: string): string {
  return spaced(line)
    .replace(/^(npm|pnpm|yarn) run(?:-script)? /, "$1 ")
    .replace(/^npx | 2>&1$/g, "");
}

function spaced(line: string): string {
  return line.trim().replace(/\s+/g, " ");
}
