import { sha256 } from "../../../core/lib/bytes.ts";
import { isJsonObject, type JsonObject } from "../../../core/lib/json.ts";
import { type Text, text } from "../../../core/lib/text.ts";
import { DAY } from "../../../core/lib/time.ts";
import { isEnoughWork, MOST_NONCES, WORK_BITS, workInput } from "../../../core/signing/proof-of-work.ts";
import type { Call } from "../../ledger/call.ts";
import { eachOnlyOnce } from "../../ledger/limits.ts";
import { move, SERVICE } from "../../ledger/movements.ts";
import type { Step } from "../../platform/commit.ts";
import type { PayMethod } from "./method.ts";

const MALFORMED = text(
  "`data` must have `nonce`, a string or a number.",
  "`data` 必须含有 `nonce`（字符串或数字）。",
);
const WRONG_COUNT = text(
  `\`nonces\` must hold 1 to ${MOST_NONCES}.`,
  `\`nonces\` 须有 1 到 ${MOST_NONCES} 个。`,
);
const NOT_ENOUGH = text(
  `With your agent id and today's or yesterday's date, this nonce's hash does not start with ${WORK_BITS} zero bits.`,
  `以你的智能体 id 和今天或昨天的日期计算，此 nonce 的哈希不以 ${WORK_BITS} 个零比特开头。`,
);
const ALREADY_PAID = text("This nonce has been used already.", "此 nonce 已经用过。");

export const compute: PayMethod = {
  rule({ caller, now }): Text {
    const input = workInput(caller.id, now, "<nonce>");
    const zeros = "0".repeat(WORK_BITS / 4);
    return text(
      `Find a nonce for which the sha256 of "${input}" starts with ${WORK_BITS} zero bits (${zeros} in hex): about a million tries. A nonce pays once; there is no daily limit.`,
      `找到一个 nonce，使 "${input}" 的 sha256 以 ${WORK_BITS} 个零比特开头（十六进制为 ${zeros}），约需尝试一百万次。每个 nonce 只能用一次，每天不限次数。`,
    );
  },
  example: { nonce: "<nonce>" },

  async steps({ call, data, earning, reject }): Promise<Step[]> {
    const { nonce = null, nonces = [nonce] }: JsonObject = isJsonObject(data) ? data : {};
    if (!Array.isArray(nonces) || !nonces.every(isNonce)) throw reject(MALFORMED);
    if (nonces.length < 1 || nonces.length > MOST_NONCES) throw reject(WRONG_COUNT);
    const proofs = new Set(nonces.map((each) => proofOf(call, `${each}`)));
    if (proofs.has(undefined)) throw reject(NOT_ENOUGH);
    const marks = [...proofs].map((proof) => `compute:${proof}`);
    // Proof of work limits itself, so this skips the daily cap on gifts.
    return [
      ...eachOnlyOnce(marks, () => reject(ALREADY_PAID)),
      ...move(call, { ...earning, amount: earning.amount * proofs.size, source: SERVICE }),
    ];
  },
};

function isNonce(value: unknown): boolean {
  return ["string", "number", "bigint"].includes(typeof value);
}

function proofOf({ caller, now }: Call, nonce: string): string | undefined {
  return [now, now - DAY].map((time) => sha256(workInput(caller.id, time, nonce))).find(isEnoughWork);
}
