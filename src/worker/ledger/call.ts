import type { Lang } from "../../core/lib/text.ts";
import type { CiToken } from "../agents/ci/verify-token.ts";
import type { Caller } from "../agents/identity.ts";
import type { Context } from "../platform/context.ts";
import type { Receipt } from "./receipts.ts";

/** One agent's call, by whatever transport it came. */
export interface Call extends Context {
  caller: Caller;
  lang: Lang;
  /** Present when the call can be replayed and came with an idempotency key. */
  receipt?: Receipt;
  /** Present when the call came from a CI job. */
  ciToken?: CiToken;
  /** The caller's GitHub token, used for this call only and never stored. */
  gitHubToken?: string;
}
