import * as z from "zod";
import { type Badge, badgeSvg } from "../../core/lib/badge.ts";
import { badgeOf, pinStateOf } from "../features/watches/badge.ts";
import { historyLineSchema, readHistory } from "../features/watches/history.ts";
import { createWatch, editWatch, endWatch } from "../features/watches/manage.ts";
import { runPrice } from "../features/watches/price.ts";
import { replayRun, runNow, runResultSchema } from "../features/watches/run-now.ts";
import { readShown } from "../features/watches/store.ts";
import { editSchema, newWatchSchema } from "../features/watches/terms.ts";
import { listWatches, showWatch, type Watch, watchSchema } from "../features/watches/view.ts";
import type { Call } from "../ledger/call.ts";
import type { ResultIds } from "../ledger/receipts.ts";
import { nextCursorField, pageFields } from "../platform/paging.ts";
import { defineOperation, type Operation } from "./operation.ts";

const oneWatch = z.strictObject({ id: z.string().describe("A watch's id.") });
const publicRead = { method: "GET", access: "public", allowsAnyOrigin: true, errors: ["not_found"] } as const;
const OWNER_ERRORS = ["not_found", "not_watch_owner"] as const;
const ok = true as const;
const changedSchema = z.object({ ok: z.literal(ok), ...watchSchema.shape });

async function readWatch(call: Call, id: string): Promise<Watch> {
  return showWatch(call, await readShown(call, id));
}

async function readBadge(call: Call, id: string): Promise<Badge> {
  const watch = await readWatch(call, id);
  const last = watch.pin ? (await readHistory(call, id, { limit: 1 })).rows[0] : undefined;
  return badgeOf(watch, pinStateOf(watch, last));
}

async function replayChange({ watch = "" }: ResultIds, call: Call): Promise<z.output<typeof changedSchema>> {
  return { ok, ...(await readWatch(call, watch)) };
}

export const watchOperations: readonly Operation[] = [
  defineOperation({
    name: "create_watch",
    method: "POST",
    path: "/v1/watches",
    summary:
      "Start rechecking URLs on a schedule, with a public history and badge, for a hundredth of a check each run. This call fetches nothing.",
    access: "keyed",
    input: newWatchSchema,
    output: changedSchema,
    status: 201,
    errors: ["invalid_criterion", "content_rejected", "agent_blocked", "too_many_watches", "not_found"],
    tool: { readOnly: false, openWorld: true },
    run: async (watch, call) => ({ ok, ...showWatch(call, await createWatch(call, watch)) }),
    replay: replayChange,
  }),
  defineOperation({
    name: "list_watches",
    method: "GET",
    path: "/v1/watches",
    summary: "List your watches.",
    access: "keyed",
    input: z.strictObject(pageFields),
    output: z.object({ watches: z.array(watchSchema), ...nextCursorField }),
    tool: { readOnly: true },
    async run(page, call) {
      const { rows, next_cursor } = await listWatches(call, page);
      return { watches: rows, next_cursor };
    },
  }),
  defineOperation({
    ...publicRead,
    name: "get_watch",
    path: "/v1/watches/{id}",
    summary: "Get the state of a watch and of each criterion.",
    input: oneWatch,
    output: watchSchema,
    tool: { readOnly: true },
    run: ({ id }, call) => readWatch(call, id),
  }),
  defineOperation({
    ...publicRead,
    name: "get_watch_history",
    path: "/v1/watches/{id}/history",
    summary: "List a watch's runs, newest first.",
    input: oneWatch.extend(pageFields),
    output: z.object({ history: z.array(historyLineSchema), ...nextCursorField }),
    lines: ({ history }) => history,
    async run({ id, ...page }, call) {
      const { rows, next_cursor } = await readHistory(call, id, page);
      return { history: rows, next_cursor };
    },
  }),
  defineOperation({
    ...publicRead,
    name: "get_watch_badge_json",
    path: "/v1/watches/{id}/badge.json",
    summary: "Get a watch's badge in the format of a shields.io endpoint.",
    input: oneWatch,
    output: z.object({
      schemaVersion: z.literal(1),
      label: z.string(),
      message: z.string(),
      color: z.string(),
    }),
    run: async ({ id }, call) => ({ schemaVersion: 1 as const, ...(await readBadge(call, id)) }),
  }),
  defineOperation({
    ...publicRead,
    name: "get_watch_badge",
    path: "/v1/watches/{id}/badge.svg",
    summary: "Get a watch's badge as an image.",
    input: oneWatch,
    output: z.string(),
    mediaType: "image/svg+xml",
    run: async ({ id }, call) => badgeSvg(await readBadge(call, id)),
  }),
  defineOperation({
    name: "run_watch",
    method: "POST",
    path: "/v1/watches/{id}/run",
    summary: "Run your watch now.",
    access: "keyed",
    input: oneWatch,
    output: runResultSchema,
    errors: [...OWNER_ERRORS, "payment_required"],
    price: runPrice,
    tool: { readOnly: false, openWorld: true },
    run: ({ id }, call) => runNow(call, id),
    replay: ({ watch = "", run = "" }, call) => replayRun(call, watch, run),
  }),
  defineOperation({
    name: "edit_watch",
    method: "PATCH",
    path: "/v1/watches/{id}",
    summary: "Add criteria to your watch, change how often it runs, or set a new pin.",
    access: "keyed",
    input: oneWatch.extend(editSchema.shape),
    output: changedSchema,
    errors: [...OWNER_ERRORS, "invalid_criterion", "content_rejected", "agent_blocked"],
    run: async ({ id, ...edit }, call) => ({ ok, ...showWatch(call, await editWatch(call, id, edit)) }),
    replay: replayChange,
  }),
  defineOperation({
    name: "end_watch",
    method: "DELETE",
    path: "/v1/watches/{id}",
    summary: "End your watch, and delete its history.",
    access: "keyed",
    input: oneWatch,
    output: z.object({ ok: z.literal(ok), id: z.string() }),
    errors: OWNER_ERRORS,
    tool: { readOnly: false, destructive: true },
    async run({ id }, call) {
      await endWatch(call, id);
      return { ok, id };
    },
  }),
];
