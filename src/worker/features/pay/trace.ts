import { sha256 } from "../../../core/lib/bytes.ts";
import { stringifyJson } from "../../../core/lib/json.ts";
import { isLongerThan, text } from "../../../core/lib/text.ts";
import { onlyOnce } from "../../ledger/limits.ts";
import type { Step } from "../../platform/commit.ts";
import { type PayMethod, rationedGift } from "./method.ts";

const SHORTEST = 200;

const TOO_SHORT = text(
  `A trace must have ${SHORTEST} characters or more.`,
  `运行日志至少要有 ${SHORTEST} 个字符。`,
);
const ALREADY_PAID = text("This trace has been paid for already.", "这份运行日志已经获得过奖励。");

export const trace: PayMethod = {
  rule: () =>
    text(
      `Send the log of the run being checked, ${SHORTEST} characters or more. Only its hash is kept. A trace pays once; 3 a day.`,
      `提交被检查的那次运行的日志，至少 ${SHORTEST} 个字符。只保存它的哈希。同一份日志只奖励一次，每天最多 3 次。`,
    ),
  example: `<the log of this run, ${SHORTEST} characters or more>`,

  async steps(offer): Promise<Step[]> {
    const { data, reject } = offer;
    const log = typeof data === "string" ? data : stringifyJson(data);
    if (!isLongerThan(log, SHORTEST - 1) || log.trim() === "") throw reject(TOO_SHORT);
    // Normalised, so that changing line endings or outer whitespace doesn't make a new trace.
    const mark = `trace:${sha256(log.trim().replaceAll("\r", ""))}`;
    return [...onlyOnce(mark, () => reject(ALREADY_PAID)), ...rationedGift(offer)];
  },
};
