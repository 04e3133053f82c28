import { text } from "../../lib/text.ts";
import type { ErrorEntry } from "../entry.ts";
import { SAMPLE_CHECK } from "./requests.ts";

export const earningErrors = {
  pay_rejected: {
    status: 400,
    meaning: text(
      "What was sent in `pay` does not qualify. Nothing was used up.",
      "`pay` 中的内容不符合条件。本次未消耗任何东西。",
    ),
    fix: text(
      "Follow the example in the answer, or pay another way.",
      "请参照响应中的示例，或换一种支付方式。",
    ),
    example: { ...SAMPLE_CHECK, body: { ...SAMPLE_CHECK.body, pay: { kind: "trace", data: "too short" } } },
  },
  gift_limit: {
    status: 429,
    meaning: text(
      "This network has had all the credit that the service gives away in a day. Nothing was used up.",
      "此网络今天获赠的额度已达上限。本次未消耗任何东西。",
    ),
    fix: text(
      'Pay with "compute", which has no cap, or try again after midnight UTC.',
      '请改用没有上限的 "compute" 支付，或在 UTC 零点后重试。',
    ),
    example: {
      method: "POST",
      path: "/v1/tasks/t_want_1/submit",
      body: { evidence: { want: "a service that renders charts" } },
      given: text("The network has reached DAILY_GIFT_PER_NETWORK.", "该网络已达到 DAILY_GIFT_PER_NETWORK。"),
    },
  },
} satisfies Record<string, ErrorEntry>;
