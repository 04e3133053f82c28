import type * as z from "zod";
import { validate } from "../../../core/codes/validate.ts";
import type { Json } from "../../../core/lib/json.ts";
import type { RunObserver } from "../check/gather-and-judge.ts";

/** Some clients show the model only `text`, and others only `data`, so each must be enough to act on. */
export interface ToolAnswer {
  text: string;
  data: Record<string, unknown>;
}

/** Every tool's description is in the model's context on every turn, so keep descriptions short. */
export interface Tool<Input extends z.ZodType = z.ZodType> {
  name: string;
  description: string;
  input: Input;
  isReadOnly?: true;
  /** Throws a `Failure` where there is no answer. */
  run(input: z.output<Input>, observer: RunObserver): Promise<ToolAnswer>;
}

/** Validates the arguments before the tool runs, with the same style of error as for nodcheck.json. */
export function defineTool<Input extends z.ZodType>(tool: Tool<Input>): Tool {
  return {
    ...tool,
    run: (sent, observer) =>
      tool.run(validate(tool.input, sent as Json, { code: "invalid_request", path: "" }), observer),
  };
}
