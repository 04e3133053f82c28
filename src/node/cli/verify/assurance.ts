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
  /** Where it holds, but shows less than a reader would take it to. These never change the exit status. */
  cautions?: string[];
  /** What a reader of the change should look at. Honest work often has some. */
  notes?: string[];
  /** How many of the receiver's criteria the record leaves to a person. */
  manual?: number;
}

export function holds(about: Assurance["about"], message: string, cautions: string[] = []): Assurance {
  return { about, ok: true, message, ...(cautions.length > 0 && { cautions }) };
}

export function fails(about: Assurance["about"], code: string, message: string): Assurance {
  return { about, ok: false, code, message };
}
