/** A shell's options, and what earlier commands have done to it. */
export interface ShellState {
  errexit?: boolean;
  pipefail?: boolean;
  /** An earlier command that may have exited the shell or changed its status, such as `exit` or `trap`. */
  upset?: string;
}

/**
 * A command's context in its line. `status`, `exit` and `skip` each hold the construct, such as `;` or `||`,
 * that would hide the command's failure, if there is one.
 */
export interface ShellContext {
  script: string;
  shell: ShellState;
  /** What stops the command's exit status from becoming the line's. */
  status?: string;
  /** What stops an exit of the command's shell from setting the line's status. */
  exit?: string;
  /** What may skip the command, or discard its status in every case. */
  skip?: string;
  /** Its status is being tested, as before `&&`, so `set -e` does not apply. */
  isTested?: boolean;
  /** Where in the script its pipeline starts. */
  pipelineStart?: number;
  /** What runs its shell, such as `docker run app sh -c`. */
  wrapper?: string;
  depth: number;
}

/** What lets the line exit with 0 though a command here failed or never ran. */
export function whatHidesFailure({ shell, status, exit, skip, isTested }: ShellContext): string | undefined {
  const endsShell = shell.errexit && !isTested && exit === undefined;
  return skip ?? shell.upset ?? (endsShell ? undefined : status);
}

/** The context inside a subshell, whose failure propagates as a single command's would. */
export function inSubshell(place: ShellContext): ShellContext {
  const hider = whatHidesFailure(place);
  return { ...place, shell: { ...place.shell }, status: hider, exit: hider };
}

/** The context inside a subshell whose failure is always hidden by `hider`, such as `&` or `|`. */
export function hiddenBehind(hider: string, place: ShellContext): ShellContext {
  return inSubshell({ ...place, skip: hider });
}

/** Applies the options of `set` or `sh`, and returns the words after them. */
export function applyOptions(words: readonly string[], shell: ShellState, isSure: boolean): string[] {
  const rest = [...words];
  while (/^[-+]/.test(rest[0] ?? "")) {
    const flags = rest.shift() as string;
    if (flags.startsWith("--")) continue;
    const named = flags.includes("o") ? rest.shift() : undefined;
    const isOn = flags.startsWith("-");
    // A command that may not run can't be trusted to turn a safeguard on.
    if (isOn && !isSure) continue;
    if (flags.includes("e") || named === "errexit") shell.errexit = isOn;
    if (named === "pipefail") shell.pipefail = isOn;
  }
  return rest;
}
