import * as z from "zod";
import { Failure } from "../../system/failure.ts";
import { takeVariable } from "../provenance/ci-token.ts";

/** The inputs of action.yml. */
export interface Inputs {
  file?: string;
  base?: string;
  workingDirectory?: string;
  server?: string;
  predicate?: string;
  token?: string;
  describe: boolean;
  private: boolean;
  comment: boolean;
}

/** Reads the inputs and removes them from the environment, so that no command inherits the token. */
export function takeInputs(): Inputs {
  return {
    token: take("token"),
    file: take("file"),
    base: take("base"),
    workingDirectory: take("working-directory"),
    server: take("server"),
    predicate: take("predicate"),
    describe: takeSwitch("describe"),
    private: takeSwitch("private"),
    comment: takeSwitch("comment"),
  };
}

function take(name: string): string | undefined {
  return takeVariable(`INPUT_${name.toUpperCase()}`);
}

function takeSwitch(name: string): boolean {
  const { data } = z.stringbool().default(false).safeParse(take(name));
  if (data === undefined) throw new Failure(`The input "${name}" must be true or false.`);
  return data;
}
