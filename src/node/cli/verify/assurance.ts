/** The result of one thing that `nodcheck verify` checks about a record. */
export interface Assurance {
  about:
    | "signature"
    | "criteria"
    | "config"
    | "file"
    | "age"
    | "commit"
    | "base"
    | "repository"
    | "ci"
    | "workflow";
  ok: boolean;
  /** Only on failure: a stable code for scripts to branch on. */
  code?: string;
  message: string;
}

export function holds(about: Assurance["about"], message: string): Assurance {
  return { about, ok: true, message };
}

export function fails(about: Assurance["about"], code: string, message: string): Assurance {
  return { about, ok: false, code, message };
}
