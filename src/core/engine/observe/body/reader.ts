import type { BodyFailure, BodyNeed, Content } from "../observation.ts";

export type BodyContents = [BodyNeed, Content][];

/** Consumes a body chunk by chunk, and answers all needs of one kind, such as all text searches. */
export interface BodyReader {
  /** Returns whether it wants more. */
  write(chunk: Uint8Array): boolean | Promise<boolean>;
  /** Called once. `gap` says why the body was not read to its end, if it wasn't. */
  end(gap: BodyFailure | undefined): BodyContents | Promise<BodyContents>;
}
