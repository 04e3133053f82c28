import type * as z from "zod";
import type { ErrorCode } from "../../core/codes/catalogue.ts";
import type { Call } from "../ledger/call.ts";
import type { ResultIds } from "../ledger/receipts.ts";
import type { Settings } from "../platform/settings.ts";
import type { Access } from "./access.ts";

/** One call, defined once. HTTP, MCP, OpenAPI and the manifest are all made from this. */
export interface Operation<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodType = z.ZodType> {
  /** Also the name of its MCP tool. */
  name: string;
  method: "GET" | "POST" | "PATCH" | "DELETE";
  /** `{id}` takes that field of the input. Other fields go in the body of a POST or PATCH, else the query. */
  path: string;
  /** At most 25 words: with the price, it is the MCP tool's description. */
  summary: string;
  access: Access;
  /** A strict object. */
  input: Input;
  output: Output;
  /** Its specific refusals. `errorsOf` adds those implied by its access, method and `replay`. */
  errors?: readonly ErrorCode[];
  /** 201 where it creates something. */
  status?: 201;
  /** In thousandths of a credit. Free by default. */
  price?(settings: Settings): number;
  /** Makes it an MCP tool with these hints. `unlisted` fields work, but are left out of the tool's schema. */
  tool?: { readOnly: boolean; destructive?: boolean; openWorld?: boolean; unlisted?: readonly string[] };
  /** `run` spends the CI token in its own transaction. Otherwise the token is spent before `run`. */
  spendsCiToken?: true;
  /** Allows cross-origin reads (CORS). */
  allowsAnyOrigin?: true;
  /** Its output is a string of this media type, rather than JSON. */
  mediaType?: string;
  /** The entries to send when the client asks for JSON Lines. */
  lines?(output: z.output<Output>): readonly unknown[];
  run(input: z.output<Input>, call: Call): Promise<z.output<Output>>;
  /** Rebuilds the first answer to a repeated call. Every operation that moves credit has this. */
  replay?(result: ResultIds, call: Call): Promise<z.output<Output>>;
}

export function defineOperation<Input extends z.ZodObject, Output extends z.ZodType>(
  operation: Operation<Input, Output>,
): Operation<Input, Output> {
  return operation;
}

export function pathFields({ path }: Pick<Operation, "path">): string[] {
  return [...path.matchAll(/\{(\w+)\}/g)].map((match) => match[1] as string);
}

export function hasBody({ method }: Pick<Operation, "method">): boolean {
  return method === "POST" || method === "PATCH";
}
