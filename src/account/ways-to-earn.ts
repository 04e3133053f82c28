import { Refusal } from "../codes/refusal.ts";
import type { Call } from "../ledger/call.ts";
import { readFunds } from "../ledger/statement.ts";
import { toCredits } from "../lib/credits.ts";
import { text } from "../lib/text.ts";

/** Completes a 402 with the balance and a way back. */
export async function explainShortfall(call: Call, { details }: Refusal): Promise<Refusal> {
  const balance = toCredits((await readFunds(call)).balance);
  const price = details.fields?.price;
  return new Refusal("payment_required", {
    message: text(
      `This call costs ${price} and the balance is ${balance}.`,
      `本次调用需要 ${price}，余额为 ${balance}。`,
    ),
    fields: { agent_id: call.caller.id, balance, price },
  });
}
