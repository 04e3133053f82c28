import { Hono } from "hono";
import { Refusal } from "../../../core/codes/refusal.ts";
import { countCall } from "../../operations/access.ts";
import { withBody } from "../../operations/body.ts";
import type { Context } from "../../platform/context.ts";

/** The MCP SDK refuses a longer JSON-RPC batch. */
const LONGEST_BATCH = 100;

export const mcp = new Hono<{ Bindings: Context }>().post(
  "/mcp",
  async ({ req: { raw: request }, env: context }) => {
    // The protocol requires this check, and the SDK leaves it to us.
    const origin = request.headers.get("Origin");
    if (origin !== null && origin !== context.origin && origin !== new URL(request.url).origin) {
      throw new Refusal("foreign_origin");
    }
    // Read here, as for HTTP: the SDK would round big integers and refuse bodies over 4 MiB.
    return withBody(request, async (message) => {
      if (message === undefined) throw new Refusal("invalid_json");
      // Rate-limit each call in a batch. The request itself already counted as the first.
      const further = Array.isArray(message) ? message.slice(1, LONGEST_BATCH) : [];
      await Promise.all(further.map(() => countCall(request.headers, context)));
      const { answerMessage } = await import("./server.ts");
      return answerMessage(message, request, context);
    });
  },
);
