import type { PublicJwk } from "../../../src/core/signing/keys.ts";
import { verifyRecord } from "../../../src/core/signing/verify.ts";
import type { CheckAnswer } from "../../../src/worker/features/checks/answer.ts";
import { waitFor } from "../script.ts";
import { expect, freshAgent, type Send } from "./client.ts";
import { tryPlatform, tryPythonClient } from "./platform.ts";

/** Several rounds catch a test that passes only once, because it depends on leftover state. */
const ROUNDS = 3;

const CRITERIA = ["there must be a changelog", "at least 2 examples"];
const PASSING = { criteria: CRITERIA, evidence: { changelog: "v2", examples: [1, 2] } };
const FAILING = { criteria: CRITERIA, evidence: { changelog: "v2", examples: [1] } };

/** Uses the service as new agents would, and erases what they stored. Throws at the first wrong answer. */
export async function smokeTest(url: string): Promise<void> {
  await waitFor(`${url}/healthz`, async () => {
    const { status, error } = await freshAgent(url)("GET", "/healthz");
    if (status !== 200) throw new Error(`it answers ${status} ${error ?? ""}`);
  });
  let skipped: string | undefined;
  for (let round = 1; round <= ROUNDS; round++) {
    const send = freshAgent(url);
    await publicRoutes(send);
    skipped = await paidRoutes(send);
    console.log(
      `Smoke test ${round} of ${ROUNDS} passed${skipped ? `, but made NO CHECK: ${skipped}` : ""}.`,
    );
  }
  await tryPythonClient(url);
  if (!skipped) await tryPlatform(url);
}

async function publicRoutes(send: Send): Promise<void> {
  expect("the manifest", (await send<{ name: string }>("GET", "/v1")).name, "nodcheck");
  for (const path of ["/", "/openapi.json", "/v1/tasks"])
    expect(`GET ${path}`, (await send("GET", path)).status, 200);
  expect("MCP", (await send("POST", "/mcp", { jsonrpc: "2.0", id: 1, method: "tools/list" })).status, 200);
  expect("the operator's routes", (await send("GET", "/v1/admin/audit")).error, "unauthorized");
}

/** Tests the paid routes. If the settings don't let a new agent make a check, skips them and returns why. */
async function paidRoutes(send: Send): Promise<string | undefined> {
  const me = await send<{ balance: number }>("GET", "/v1/me");
  if (me.error === "not_allowed") return "ALLOWED_AGENTS keeps new agents out";
  const price = (await send<{ prices: { check: number } }>("GET", "/v1")).prices.check;
  if (me.balance < price) return "a new agent's welcome does not cover one";

  const first = await send<CheckAnswer>("POST", "/v1/check", PASSING, "smoke");
  expect("a passing check", first.error ?? first.verdict, "pass");
  const { keys } = await send<{ keys: PublicJwk[] }>("GET", "/.well-known/jwks.json");
  expect("its signature", await verifyRecord(first.record, keys), { valid: true });
  expect(
    "its stored record",
    (await send<{ valid: boolean }>("GET", `/v1/record/${first.record.id}/verify`)).valid,
    true,
  );
  expect(
    "its repeat",
    (await send<CheckAnswer>("POST", "/v1/check", PASSING, "smoke")).record?.id,
    first.record.id,
  );
  const { balance } = await send<{ balance: number }>("GET", "/v1/me");
  expect("the charge", (me.balance - balance).toFixed(3), price.toFixed(3));

  const second = await send<CheckAnswer>("POST", "/v1/check", FAILING);
  expect("a failing check", second.error ?? second.verdict, balance < price ? "payment_required" : "fail");
  expect("erasure", (await send("DELETE", "/v1/me")).status, 200);
  expect("an erased record", (await send("GET", `/v1/record/${first.record.id}`)).error, "record_erased");
  return undefined;
}
