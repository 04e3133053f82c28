import { explainShortfall } from "../account/ways-to-earn.ts";
import { identify, isOperator } from "../agents/identity.ts";
import { refundExpired } from "../bounties/expiry.ts";
import { Refusal } from "../codes/refusal.ts";
import { validate } from "../codes/validate.ts";
import type { Call } from "../ledger/call.ts";
import { firstResult, receiptFor } from "../ledger/receipts.ts";
import { isJsonObject, type Json, stringifyJson } from "../lib/json.ts";
import { logFault } from "../lib/log.ts";
import type { Lang } from "../lib/text.ts";
import type { Context } from "../platform/context.ts";
import type { Settings } from "../platform/settings.ts";
import { chooseLang } from "./language.ts";
import type { Operation } from "./operation.ts";

/** What a transport makes of a request. */
export interface Invocation {
  input: Json;
  headers: Headers;
  /** For clients that can't set headers. */
  agentKey?: string;
  idempotencyKey?: string;
}

interface Answer {
  output: unknown;
  isReplay: boolean;
}

export type Execution = (Answer | { refusal: Refusal }) & { lang: Lang };

/** Authorises, validates and runs one call, or replays it. It never rejects. */
export async function execute(
  operation: Operation,
  invocation: Invocation,
  context: Context,
): Promise<Execution> {
  const { input, headers, agentKey } = invocation;
  const { settings } = context;
  const lang = chooseLang(headers, input, settings.DEFAULT_LANG);
  try {
    const call: Call = {
      ...context,
      lang,
      caller: await identify(headers, settings.FINGERPRINT_KEY, agentKey),
    };
    await authorise(operation, call, headers);
    const valid = validate(operation.input, withoutLang(operation, input), {
      code: "invalid_request",
      path: "",
    });
    const key = invocation.idempotencyKey;
    if (key && operation.replay) {
      call.receipt = await receiptFor(call, call.caller.id, key, `${operation.name} ${stringifyJson(input)}`);
    }
    return { ...(await runWithRefunds(() => runOnce(operation, valid, call), call)), lang };
  } catch (error) {
    return { refusal: asRefusal(error), lang };
  }
}

export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  logFault("internal_error", error);
  return new Refusal("internal_error");
}

async function authorise({ access }: Operation, { caller, settings }: Call, headers: Headers): Promise<void> {
  if (access === "public") return;
  if (access === "operator") return requireOperator(headers, settings);
  if (settings.ALLOWED_AGENTS && !settings.ALLOWED_AGENTS.includes(caller.id)) {
    throw new Refusal("not_allowed", { fields: { agent_id: caller.id } });
  }
  if (access === "keyed" && !caller.hasStrongKey) throw new Refusal("key_too_short");
}

export async function requireOperator(headers: Headers, { OPERATOR_KEY }: Settings): Promise<void> {
  if (await isOperator(headers, OPERATOR_KEY)) return;
  throw new Refusal("unauthorized", { headers: { "WWW-Authenticate": "Bearer" } });
}

/** Any call may ask for a language. */
function withoutLang(operation: Operation, input: Json): Json {
  if (!isJsonObject(input) || "lang" in operation.input.shape) return input;
  const { lang: _, ...rest } = input;
  return rest;
}

/**
 * A first call pays for no look-up. A repeat is stopped inside its own transaction, or by some other
 * rule that the first call has since made true, and only then is the first result looked for.
 */
async function runOnce(operation: Operation, input: Record<string, unknown>, call: Call): Promise<Answer> {
  try {
    return { output: await operation.run(input, call), isReplay: false };
  } catch (error) {
    // A failed sanity check commits its fee before it refuses, so the receipt to be found is its own.
    if (!(error instanceof Refusal) || error.code === "sanity_check_failed") throw error;
    const result = call.receipt && (await firstResult(call, call.receipt).catch(asUnknownOutcome));
    if (result && operation.replay) {
      return { output: await operation.replay(result, call).catch(asUnknownOutcome), isReplay: true };
    }
    throw error;
  }
}

/** An expired bounty's refund is the caller's to spend, whether or not the cron has paid it yet. */
async function runWithRefunds(run: () => Promise<Answer>, call: Call, mayRetry = true): Promise<Answer> {
  try {
    return await run();
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "payment_required") throw error;
    await refundExpired(call);
    const shortfall = await explainShortfall(call, error);
    const { balance, price } = shortfall.details.fields as { balance: number; price: number };
    if (mayRetry && balance >= price) return runWithRefunds(run, call, false);
    throw shortfall;
  }
}

/** `write_failed` promises that nothing was charged, which can't be said while a first attempt may stand. */
function asUnknownOutcome(error: unknown): never {
  throw error instanceof Refusal && error.code === "write_failed" ? new Refusal("outcome_unknown") : error;
}
