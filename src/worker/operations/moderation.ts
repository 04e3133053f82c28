// The operator's takedowns, bans and list of authors.
import * as z from "zod";
import { invalid } from "../../core/codes/validate.ts";
import { numeric } from "../../core/lib/fields.ts";
import { text } from "../../core/lib/text.ts";
import { ban, liftBan } from "../features/account/bans.ts";
import { setAuthor } from "../features/articles/publish.ts";
import { takeDownArticle } from "../features/articles/store.ts";
import { takeDownBounty } from "../features/bounties/cancel.ts";
import { withdrawAnnouncement } from "../features/heartbeat/announcements.ts";
import { agentOf } from "../features/people/people.ts";
import { takeDownWant } from "../features/wants/store.ts";
import { takeDownWatch } from "../features/watches/erasure.ts";
import type { Call } from "../ledger/call.ts";
import { takeDownRecord } from "../records/erase.ts";
import { defineOperation, type Operation } from "./operation.ts";
import { agentIdField } from "./operator.ts";

const access = "operator";
const ok = true as const;
const agentSchema = z.object({ ok: z.literal(ok), agent_id: z.string() });
const NAME_ONE = text(
  "must have one of `agent_id` and `github_id`.",
  "必须且只能含有 `agent_id` 与 `github_id` 中的一个。",
);

/** An operation that removes one published thing, by its id. */
function takedown(
  about: Pick<Operation, "name" | "path" | "summary" | "errors">,
  remove: (call: Call, id: string) => Promise<void>,
): Operation {
  return defineOperation({
    method: "DELETE",
    access,
    input: z.strictObject({ id: z.string() }),
    output: z.object({ ok: z.literal(true), id: z.string() }),
    errors: ["not_found"],
    ...about,
    async run({ id }, call) {
      await remove(call, id);
      return { ok: true as const, id };
    },
  });
}

export const moderationOperations: readonly Operation[] = [
  takedown(
    { name: "take_down_want", path: "/v1/admin/wants/{id}", summary: "Take a want down." },
    takeDownWant,
  ),
  takedown(
    {
      name: "take_down_record",
      path: "/v1/admin/records/{id}",
      summary: "Take a record down. Its charge stands.",
      errors: ["not_found", "record_erased"],
    },
    takeDownRecord,
  ),
  takedown(
    {
      name: "take_down_watch",
      path: "/v1/admin/watches/{id}",
      summary: "Take a watch down, with its history. Its charges stand.",
    },
    takeDownWatch,
  ),
  takedown(
    {
      name: "take_down_bounty",
      path: "/v1/admin/bounties/{id}",
      summary: "Take a bounty down. An open one is refunded.",
    },
    takeDownBounty,
  ),
  takedown(
    {
      name: "withdraw_announcement",
      path: "/v1/admin/announcements/{id}",
      summary: "Withdraw an announcement.",
    },
    withdrawAnnouncement,
  ),
  takedown(
    {
      name: "take_down_article",
      path: "/v1/admin/articles/{id}",
      summary: "Take an article down, by its slug.",
    },
    takeDownArticle,
  ),
  defineOperation({
    name: "add_author",
    method: "POST",
    path: "/v1/admin/authors",
    summary: "Let an agent publish articles.",
    access,
    input: z.strictObject({ agent_id: agentIdField }),
    output: agentSchema,
    async run({ agent_id }, call) {
      await setAuthor(call, agent_id, true);
      return { ok, agent_id };
    },
  }),
  takedown(
    {
      name: "remove_author",
      path: "/v1/admin/authors/{id}",
      summary: "Stop an agent from publishing. Its articles stay.",
    },
    (call, id) => setAuthor(call, id, false),
  ),
  defineOperation({
    name: "ban",
    method: "POST",
    path: "/v1/admin/bans",
    summary:
      "Ban an agent or a GitHub account. Its open bounties are refunded, and its records stay readable.",
    access,
    input: z.strictObject({
      agent_id: agentIdField.optional(),
      github_id: numeric(z.int().positive()).optional(),
    }),
    output: agentSchema,
    errors: ["not_enabled"],
    async run({ agent_id: named, github_id }, call) {
      if (!named === !github_id)
        throw invalid({ code: "invalid_request", path: "", example: { github_id: 1 } }, NAME_ONE);
      const agent_id = named ?? (await agentOf(call, github_id as number));
      await ban(call, agent_id);
      return { ok, agent_id };
    },
  }),
  takedown(
    {
      name: "lift_ban",
      path: "/v1/admin/bans/{id}",
      summary: "Lift a ban, by the agent id that banning gave.",
    },
    liftBan,
  ),
];
