import { text } from "../../lib/text.ts";
import type { ErrorEntry } from "../entry.ts";
import { SAMPLE_CHECK } from "./requests.ts";

/** Errors caused by the service. */
export const serviceErrors = {
  internal_error: {
    status: 500,
    meaning: text(
      "The service hit a fault of its own. This is not a pass.",
      "服务自身出现故障。这不代表通过。",
    ),
    fix: text(
      "Repeat the call with the same Idempotency-Key. If it keeps failing, tell the operator.",
      "请用同一个 Idempotency-Key 重试。若持续失败，请告知运营者。",
    ),
    example: {
      method: "GET",
      path: "/v1/record/{id}",
      given: text("The record's row in the database is damaged.", "数据库中该记录的行已损坏。"),
    },
  },
  misconfigured: {
    status: 503,
    meaning: text("One of the service's settings is not valid.", "服务的某项设置无效。"),
    fix: text(
      "The operator must correct the setting that `message` names.",
      "运营者需修正 `message` 指出的设置。",
    ),
    example: { ...SAMPLE_CHECK, given: text("CHECK_PRICE is `free`.", "CHECK_PRICE 被设为 `free`。") },
  },
  write_failed: {
    status: 503,
    meaning: text(
      "Storage failed. There is no verdict, no record and no charge. This is not a pass.",
      "存储出错。没有结论、没有记录，也未扣费。这不代表通过。",
    ),
    fix: text("Repeat the call in a moment.", "请稍后重试。"),
    example: { ...SAMPLE_CHECK, given: text("The database loses the write.", "数据库丢失了这次写入。") },
  },
  record_not_issued: {
    status: 503,
    meaning: text(
      "The record could not be signed. There is no verdict, no record and no charge. This is not a pass.",
      "记录无法签名。没有结论、没有记录，也未扣费。这不代表通过。",
    ),
    fix: text(
      "Repeat the call later. The operator must set SIGNING_JWK to a P-256 private key.",
      "请稍后重试。运营者需把 SIGNING_JWK 设为 P-256 私钥。",
    ),
    example: { ...SAMPLE_CHECK, given: text("SIGNING_JWK is not set.", "未设置 SIGNING_JWK。") },
  },
  outcome_unknown: {
    status: 503,
    meaning: text(
      "The write may have committed, and storage cannot say. This is not a pass.",
      "写入可能已提交，但存储无法确认。这不代表通过。",
    ),
    fix: text(
      "Repeat the call with the same Idempotency-Key: it takes effect at most once. If you sent none, look at GET /v1/me first.",
      "请用同一个 Idempotency-Key 重试：它至多生效一次。若此前未发送该 key，请先查看 GET /v1/me。",
    ),
    example: {
      ...SAMPLE_CHECK,
      given: text("The database fails during the write and stays down.", "数据库在写入时出错，且未恢复。"),
    },
  },
} satisfies Record<string, ErrorEntry>;
