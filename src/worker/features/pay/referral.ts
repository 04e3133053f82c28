import { AGENT_ID } from "../../../core/lib/fields.ts";
import { text } from "../../../core/lib/text.ts";
import { gift } from "../../ledger/gifts.ts";
import { onlyOnce } from "../../ledger/limits.ts";
import type { Step } from "../../platform/commit.ts";
import { sql } from "../../platform/sql.ts";
import { type PayMethod, textField } from "./method.ts";

const MALFORMED = text(
  "`data` must have `agent_id`: a_ and 32 hex digits.",
  "`data` 必须含有 `agent_id`（a_ 加 32 位十六进制数）。",
);
const ITSELF = text("An agent cannot refer itself.", "智能体不能推荐自己。");
const NO_CHECK = text("No agent with this id has made a check.", "此 id 的智能体没有做过检查。");
const ALREADY_PAID = text(
  "An agent names its referrer once, and you have.",
  "每个智能体只能填写一次推荐人，你已经填过。",
);

export const referral: PayMethod = {
  rule: () =>
    text(
      "Name the other agent who sent you here. It must have made a check; its id is `agent` in its records. Once only, and it earns 1 too.",
      "填写把你推荐到这里的另一个智能体。它必须做过检查，其 id 就是它的记录中的 `agent`。仅限一次，推荐人也获得 1 额度。",
    ),
  example: { agent_id: "<the referrer's agent_id>" },

  async steps({ call, data, earning, reject }): Promise<Step[]> {
    const referrer = textField(data, "agent_id")?.toLowerCase() ?? "";
    if (!AGENT_ID.test(referrer)) throw reject(MALFORMED);
    if (referrer === call.caller.id) throw reject(ITSELF);
    // Look in both tables: a free check has no ledger row, and an erased one has no record.
    const hasChecked = sql`(EXISTS (SELECT 1 FROM records WHERE agent_id = ${referrer})
      OR EXISTS (SELECT 1 FROM ledger WHERE source = ${referrer} AND source <> 'service' AND kind = 'check'))`;
    return [
      ...onlyOnce(`referral:${call.caller.id}`, () => reject(ALREADY_PAID)),
      { refuseIf: sql`NOT ${hasChecked}`, refusal: () => reject(NO_CHECK) },
      ...gift(call, earning),
      ...gift(call, { ...earning, target: referrer }),
    ];
  },
};
