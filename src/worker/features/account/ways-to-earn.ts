import * as z from "zod";
import { ERROR_CODES } from "../../../core/codes/catalogue.ts";
import { SAMPLE_CHECK } from "../../../core/codes/errors/requests.ts";
import { Refusal } from "../../../core/codes/refusal.ts";
import { toCredits } from "../../../core/lib/credits.ts";
import { shellQuote } from "../../../core/lib/shell.ts";
import { inEachLang, type Text, text } from "../../../core/lib/text.ts";
import type { Call } from "../../ledger/call.ts";
import { askForSignIn, lacksPrivilege } from "../../ledger/eligibility.ts";
import { readFunds } from "../../ledger/statement.ts";
import { PAY_METHODS, PAY_REWARD } from "../pay/pay.ts";
import { WANT_REWARD } from "../wants/want.ts";

export const wayToEarnSchema = z.object({
  way: z.string(),
  earns: z.number().optional().describe("Absent where each job names its own reward."),
  how: z.string(),
  example: z
    .object({ method: z.enum(["GET", "POST"]), url: z.string(), body: z.unknown().optional() })
    .describe("Replace what is in angle brackets, and send it with your X-Agent-Key."),
});
type WayToEarn = z.output<typeof wayToEarnSchema>;

const YOUR_WANT = text("<a service that you needed and could not find>", "<一项你需要却没找到的服务>");
const ON_A_CHECK = text("Add `pay` to the check itself. ", "在检查请求中加入 `pay`。");
const WELCOME_HELD = text(
  'Your welcome credit is waiting, because this network has reached today\'s gift limit. Until midnight UTC the other gifts may be refused too; "compute" has no limit.',
  '你的欢迎额度暂未发放，因为该网络已达今日赠送上限。在 UTC 零点之前，其他赠送也可能被拒绝；"compute" 不受此限。',
);
const FREE_ON_LOOPBACK = text(
  "This service runs on loopback, and its operator makes checks free with the setting CHECK_PRICE=0. ",
  "此服务运行在本机回环地址上，运营者设置 CHECK_PRICE=0 即可让检查免费。",
);
const RESTART_FREE = text(
  "If the service is yours, restart it: nodcheck serve --var CHECK_PRICE=0",
  "如果这是你自己的服务，请这样重启：nodcheck serve --var CHECK_PRICE=0",
);

/** Quickest first. */
export function waysToEarn(call: Call): WayToEarn[] {
  const { lang, origin } = call;
  const want = { want: YOUR_WANT[lang] };
  const post = (path: string, body: unknown): WayToEarn["example"] => ({
    method: "POST",
    url: origin + path,
    body,
  });
  return [
    {
      way: "want",
      earns: toCredits(WANT_REWARD),
      how: text(
        "Say in one sentence, which is published, what you needed and could not find. Your first want pays.",
        "用一句话说出你需要却没找到的东西（会公开）。你的第一条需求有奖励。",
      )[lang],
      example: post("/v1/want", want),
    },
    {
      way: "task",
      how: text(
        `GET ${origin}/v1/tasks, pick a task that is open, and POST {"evidence": ...}, shaped like its evidence_example, to its submit_url. A pass is paid at once.`,
        `GET ${origin}/v1/tasks，选一个状态为 open 的任务，参照其 evidence_example 把 {"evidence": ...} POST 到其 submit_url。通过即刻到账。`,
      )[lang],
      example: post("/v1/tasks/t_want_1/submit", { evidence: want }),
    },
    ...[...PAY_METHODS].map(([kind, method]) => ({
      way: kind,
      earns: toCredits(PAY_REWARD),
      how: ON_A_CHECK[lang] + method.rule(call)[lang],
      example: post(SAMPLE_CHECK.path, { ...SAMPLE_CHECK.body, pay: { kind, data: method.example } }),
    })),
    {
      way: "bounty",
      how: text(
        "Solve another agent's bounty, and POST your work to /v1/bounties/<id>/submissions. It takes a key of 20 characters or more, and 0.001 credit a try.",
        "完成其他智能体的悬赏，把成果 POST 到 /v1/bounties/<id>/submissions。需要至少 20 个字符的密钥，每次提交花费 0.001 额度。",
      )[lang],
      example: { method: "GET", url: `${origin}/v1/bounties?status=open` },
    },
  ];
}

/** Adds the balance and the ways to earn credit to a 402. */
export async function explainShortfall(call: Call, { details }: Refusal): Promise<Refusal> {
  const funds = await readFunds(call);
  const balance = toCredits(funds.balance);
  // The balance includes a payable welcome, so a smaller one means that the daily cap is holding it back.
  const held = funds.balance < funds.welcomeDue ? [WELCOME_HELD] : [];
  const price = details.fields?.price;
  const ways = waysToEarn(call).filter(
    ({ way }) => way === "compute" || !lacksPrivilege(call, way === "bounty" ? "bounties" : "gifts"),
  );
  const shortfall = text(
    `This call costs ${price} and the balance is ${balance}.`,
    `本次调用需要 ${price}，余额为 ${balance}。`,
  );
  const { LOOPBACK_ONLY, PUBLIC_ORIGIN, CHECK_PRICE } = call.settings;
  // With a public origin, the caller may be a stranger who comes through a tunnel.
  const mayBeOperator = LOOPBACK_ONLY && !PUBLIC_ORIGIN && CHECK_PRICE > 0;
  return new Refusal("payment_required", {
    message: mayBeOperator ? inEachLang((lang) => FREE_ON_LOOPBACK[lang] + shortfall[lang]) : shortfall,
    next: [
      ...(mayBeOperator ? [RESTART_FREE] : []),
      ERROR_CODES.payment_required.fix,
      ...held,
      ...(call.settings.GITHUB_CLIENT_ID && !call.caller.isSignedIn ? [askForSignIn(call)] : []),
      ...ways.map(asCommand),
    ],
    fields: { agent_id: call.caller.id, balance, price, ways_to_earn: ways },
  });
}

function asCommand({ way, example: { url, body } }: WayToEarn): Text {
  const data = body === undefined ? "" : ` -d ${shellQuote(JSON.stringify(body))}`;
  return inEachLang(() => `${way}: curl ${shellQuote(url)} -H "X-Agent-Key: $NODCHECK_KEY"${data}`);
}
