import { asRefusal, type Refusal } from "../../core/codes/refusal.ts";
import { validate } from "../../core/codes/validate.ts";
import { isJsonObject, type Json, stringifyJson } from "../../core/lib/json.ts";
import type { Lang } from "../../core/lib/text.ts";
import { identify, keyOf } from "../agents/identity.ts";
import { asSignedIn, isIssuedKey } from "../features/people/issued-keys.ts";
import type { Call } from "../ledger/call.ts";
import { spendCiToken } from "../ledger/ci-tokens.ts";
import { receiptFor } from "../ledger/receipts.ts";
import { commitRepeatable } from "../platform/commit.ts";
import type { Context } from "../platform/context.ts";
import { authorise, readCiToken } from "./access.ts";
import { chooseLang } from "./language.ts";
import type { Operation } from "./operation.ts";
import { type OperationResult, retryAfterRefunds, runOrReplay } from "./retries.ts";

/** A request, in the form that every transport converts it to. */
export interface Invocation {
  input: Json;
  headers: Headers;
  /** For clients that can't set headers. */
  agentKey?: string;
  idempotencyKey?: string;
}

export type Execution = (OperationResult | { refusal: Refusal }) & { lang: Lang };

/** Authorises, validates and runs one call, or replays it. It never rejects. */
export async function execute(
  operation: Operation,
  { input, headers, agentKey, idempotencyKey }: Invocation,
  context: Context,
): Promise<Execution> {
  const lang = chooseLang(headers, input, context.settings.DEFAULT_LANG);
  try {
    const ciToken = await readCiToken(headers, context);
    const key = keyOf(headers, agentKey);
    const identified = identify(headers, context.settings.FINGERPRINT_KEY, agentKey, ciToken?.job);
    const caller = isIssuedKey(key) ? await asSignedIn(context, identified, key) : identified;
    const gitHubToken = headers.get("X-GitHub-Token") || undefined;
    const call: Call = { ...context, lang, caller, ciToken, gitHubToken };
    authorise(operation.access, call, headers);
    const valid = validInput(operation, input);
    if (idempotencyKey && operation.replay) {
      // Include the CI job, so that a result signed without a token is never replayed to a call that has one.
      const request = `${operation.name} ${stringifyJson(input)}${ciToken ? stringifyJson(ciToken.job) : ""}`;
      call.receipt = receiptFor(call, caller.id, idempotencyKey, request);
    }
    if (ciToken && !operation.spendsCiToken) await commitRepeatable(call, spendCiToken(call));
    return { ...(await retryAfterRefunds(() => runOrReplay(operation, valid, call), call)), lang };
  } catch (error) {
    return { refusal: asRefusal(error), lang };
  }
}

function validInput(operation: Operation, input: Json): Record<string, unknown> {
  return validate(operation.input, withoutLang(operation, input), { code: "invalid_request", path: "" });
}

/** Drops `lang`, which any call may send and the strict input schemas would reject. */
function withoutLang(operation: Operation, input: Json): Json {
  if (!isJsonObject(input) || "lang" in operation.input.shape) return input;
  const { lang: _, ...rest } = input;
  return rest;
}
