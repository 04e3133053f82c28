import type { JsonObject } from "../../../core/lib/json.ts";
import { execute } from "../../operations/execute.ts";
import type { Operation } from "../../operations/operation.ts";
import { OPERATIONS } from "../../operations/registry.ts";
import type { PageContext } from "./serve.tsx";

/** Runs an operation as the page's visitor, under the same rules as over HTTP. Throws any refusal. */
export async function read<Output>(
  visit: PageContext,
  name: string,
  input: JsonObject = {},
): Promise<Output> {
  const operation = OPERATIONS.find((candidate) => candidate.name === name) as Operation;
  const invocation = { input: { ...input, lang: visit.view.lang }, headers: visit.request.raw.headers };
  const execution = await execute(operation, invocation, visit.context);
  if ("refusal" in execution) throw execution.refusal;
  return execution.output as Output;
}

export interface Paged {
  next_cursor: string | null;
}

/** The page of a list that the address asks for, in the query field `field`. */
export function pageAt({ request }: PageContext, field: string, limit: number): JsonObject {
  return { limit, cursor: request.query(field) ?? "" };
}
