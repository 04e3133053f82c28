import type { ExecutionContext, ScheduledController } from "@cloudflare/workers-types";
import { asRefusal } from "../core/codes/refusal.ts";
import { logFault } from "../core/lib/log.ts";
import { app } from "./app.ts";
import { expireBounties } from "./features/bounties/expiry.ts";
import { runDueWatches } from "./features/watches/cron.ts";
import { pruneLedger } from "./ledger/prune.ts";
import { chooseLang } from "./operations/language.ts";
import { type Bindings, createContext } from "./platform/context.ts";
import { drain } from "./transports/http/drain.ts";
import { refusalResponse } from "./transports/http/respond.ts";

const CRON_JOBS = [expireBounties, pruneLedger, runDueWatches];

async function answer(request: Request, bindings: Bindings, execution: ExecutionContext): Promise<Response> {
  const { origin } = new URL(request.url);
  try {
    const waitUntil = execution.waitUntil.bind(execution);
    return await app.fetch(request, createContext(bindings, { origin, now: Date.now(), waitUntil }));
  } catch (error) {
    return refusalResponse(asRefusal(error), chooseLang(request.headers, undefined, "en"), origin);
  }
}

export default {
  async fetch(request: Request, bindings: Bindings, execution: ExecutionContext): Promise<Response> {
    const response = await answer(request, bindings, execution);
    if (!response.ok) await drain(request);
    return response;
  },

  async scheduled(
    trigger: ScheduledController,
    bindings: Bindings,
    execution: ExecutionContext,
  ): Promise<void> {
    const waitUntil = execution.waitUntil.bind(execution);
    // A cron run has no request URL, so the origin is unknown unless PUBLIC_ORIGIN is set.
    const context = createContext(bindings, { origin: "", now: trigger.scheduledTime, waitUntil });
    for (const job of CRON_JOBS) await job(context).catch((error) => logFault("cron_job_failed", error));
  },
};
