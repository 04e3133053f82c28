import { text } from "../../lib/text.ts";
import type { ErrorEntry } from "../entry.ts";

/** A valid request, for the examples of errors whose cause is not in the body. */
export const SAMPLE_CHECK = {
  method: "POST",
  path: "/v1/check",
  body: { criteria: ["there must be a changelog"], evidence: { changelog: "v2" } },
} satisfies ErrorEntry["example"];

/** Errors caused by the request or by its sender. */
export const requestErrors = {
  invalid_json: {
    status: 400,
    meaning: text("The body is not valid JSON.", "请求体不是合法的 JSON。"),
    fix: text(
      "Build the body with a JSON library, which escapes quotes and line breaks, and send it as UTF-8.",
      "请用 JSON 库生成请求体（它会转义引号和换行），并以 UTF-8 发送。",
    ),
    example: { ...SAMPLE_CHECK, body: "{criteria: [no errors]}" },
  },
  invalid_request: {
    status: 400,
    meaning: text("A field is absent, unknown or of the wrong form.", "有字段缺失、未知或格式不对。"),
    fix: text(
      "Correct the field that `path` names. /openapi.json describes every field.",
      "请修正 `path` 指出的字段。/openapi.json 说明了所有字段。",
    ),
    example: { ...SAMPLE_CHECK, body: { criteria: [] } },
  },
  invalid_criterion: {
    status: 400,
    meaning: text(
      "A criterion is malformed, or could never fail. Ignoring the fault could be a false pass, so nothing was judged.",
      "某条标准写法有误，或永远不会失败。忽略它可能造成误判通过，因此未作任何判定。",
    ),
    fix: text(
      "Correct the criterion that `path` names. POST /v1/lint tries it for free.",
      "请修正 `path` 指出的标准。可用 POST /v1/lint 免费试写。",
    ),
    example: { ...SAMPLE_CHECK, body: { criteria: [{ type: "json_path", path: "status", equal: "ok" }] } },
  },
  unauthorized: {
    status: 401,
    meaning: text("This route is the operator's.", "此接口仅供运营者使用。"),
    fix: text(
      "Send `Authorization: Bearer <OPERATOR_KEY>`. With no OPERATOR_KEY set, these routes are closed.",
      "请发送 `Authorization: Bearer <OPERATOR_KEY>`。未设置 OPERATOR_KEY 时，这些接口一律关闭。",
    ),
    example: { method: "GET", path: "/v1/admin/audit" },
  },
  payment_required: {
    status: 402,
    meaning: text("The balance does not cover the price.", "余额不足以支付本次费用。"),
    fix: text(
      "Earn credit by one of the ways in `ways_to_earn`, then repeat the call.",
      "请用 `ways_to_earn` 中的任一方式赚取额度，然后重试。",
    ),
    example: { ...SAMPLE_CHECK, given: text("The agent has spent its credit.", "该智能体已用完额度。") },
  },
  not_allowed: {
    status: 403,
    meaning: text(
      "This service is private, and this agent is not on its list.",
      "此服务为私有，该智能体不在名单中。",
    ),
    fix: text(
      "Ask the operator to add your `agent_id` to ALLOWED_AGENTS.",
      "请运营者把你的 `agent_id` 加入 ALLOWED_AGENTS。",
    ),
    example: {
      ...SAMPLE_CHECK,
      given: text("ALLOWED_AGENTS lists other agents.", "ALLOWED_AGENTS 中只有其他智能体。"),
    },
  },
  foreign_origin: {
    status: 403,
    meaning: text(
      "The request's Host or Origin belongs to another site.",
      "请求的 Host 或 Origin 属于其他站点。",
    ),
    fix: text(
      "Call the service by its own address, from a program or its own pages. Behind a proxy, set PUBLIC_ORIGIN.",
      "请从程序或服务自己的页面、用服务自己的地址调用。若在代理之后，请设置 PUBLIC_ORIGIN。",
    ),
    example: {
      ...SAMPLE_CHECK,
      headers: { Origin: "https://example.com" },
      given: text("The service runs on your own machine.", "服务运行在本机。"),
    },
  },
  key_too_short: {
    status: 403,
    meaning: text(
      "This call needs an agent key of 20 characters or more, since a short one can be guessed from its public id.",
      "此调用需要至少 20 个字符的密钥，因为短密钥可以从公开的 id 猜出。",
    ),
    fix: text(
      "Make a random key, such as with `openssl rand -hex 24`, and send it as X-Agent-Key.",
      "请生成随机密钥（如 `openssl rand -hex 24`），并通过 X-Agent-Key 发送。",
    ),
    example: { method: "DELETE", path: "/v1/me", headers: { "X-Agent-Key": "short" } },
  },
  not_found: {
    status: 404,
    meaning: text("There is nothing at this address.", "此地址不存在。"),
    fix: text(
      "Check the path and the id. GET /v1 lists every route.",
      "请核对路径和 id。GET /v1 列出了所有接口。",
    ),
    example: { method: "GET", path: "/v1/record/r_000000000000000000000000" },
  },
  method_not_allowed: {
    status: 405,
    meaning: text("This route does not take that method.", "此接口不支持该方法。"),
    fix: text("Use a method from the Allow header.", "请使用 Allow 响应头中列出的方法。"),
    example: { method: "GET", path: "/v1/check" },
  },
  record_erased: {
    status: 410,
    meaning: text("This record was erased.", "此记录已被删除。"),
    fix: text(
      "A saved copy still verifies: ask the sender for one, or for a new check.",
      "已保存的副本仍可验证：请向发送方索取副本，或请其重新检查。",
    ),
    example: {
      method: "GET",
      path: "/v1/record/{id}",
      given: text("The record's agent has called DELETE /v1/me.", "该记录的智能体已调用 DELETE /v1/me。"),
    },
  },
  too_large: {
    status: 413,
    meaning: text("The request is past a limit.", "请求超出了限制。"),
    fix: text(
      "Send only what the criteria read, or split the work over several calls. GET /v1 lists the limits.",
      "请只发送标准会读取的内容，或分多次调用。GET /v1 列出了各项限制。",
    ),
    example: { ...SAMPLE_CHECK, body: `{"criteria": ["no errors"], "evidence": {"errors": 1e999}}` },
  },
  idempotency_conflict: {
    status: 422,
    meaning: text(
      "This Idempotency-Key was used for another request in the last 24 hours.",
      "此 Idempotency-Key 在过去 24 小时内已用于另一个请求。",
    ),
    fix: text(
      "Use a new key for each new request, and the same key only to repeat one.",
      "每个新请求请使用新的 key，仅在重试同一请求时沿用。",
    ),
    example: {
      ...SAMPLE_CHECK,
      headers: { "Idempotency-Key": "delivery-1" },
      given: text("The agent sent another body with this key.", "该智能体曾用此 key 发送过不同的请求体。"),
    },
  },
  rate_limited: {
    status: 429,
    meaning: text("This network made over 600 calls in a minute.", "此网络一分钟内的调用超过 600 次。"),
    fix: text(
      "Wait for the seconds in Retry-After, then repeat the call.",
      "请等待 Retry-After 给出的秒数后重试。",
    ),
    example: {
      ...SAMPLE_CHECK,
      given: text("It is the 601st call in a minute.", "这是一分钟内的第 601 次调用。"),
    },
  },
} satisfies Record<string, ErrorEntry>;
