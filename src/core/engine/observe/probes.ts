import { isJsonObject, type JsonObject } from "../../lib/json.ts";
import { parseJson } from "../../lib/parse-json.ts";
import type { HttpRequest, ReplyNeed } from "./observation.ts";

export const PROBE_KINDS = ["http-get", "http-head", "sparql-ask", "mcp-initialize", "mcp-discover"] as const;
export type ProbeKind = (typeof PROBE_KINDS)[number];

/** The request that a probe sends, and a test of the reply for when the status alone is not enough. */
interface Probe {
  call?: HttpRequest;
  fits?: ReplyNeed["fits"];
}

const RPC_ID = 1;
const CLIENT = { name: "nodcheck", version: "1" };
const HANDSHAKE_VERSION = "2025-11-25";
const STATELESS_VERSION = "2026-07-28";

export const PROBES: Readonly<Record<ProbeKind, Probe>> = {
  "http-get": {},
  "http-head": { call: { method: "HEAD" } },
  "sparql-ask": {
    call: {
      method: "GET",
      query: `query=${encodeURIComponent("ASK {}")}`,
      headers: { accept: "application/sparql-results+json, application/sparql-results+xml;q=0.9" },
    },
    fits: (message) => typeof objectIn(message)?.boolean === "boolean" || isBooleanResultXml(message),
  },
  "mcp-initialize": mcpProbe("initialize", {
    protocolVersion: HANDSHAKE_VERSION,
    capabilities: {},
    clientInfo: CLIENT,
  }),
  "mcp-discover": mcpProbe(
    "server/discover",
    {
      _meta: {
        "io.modelcontextprotocol/protocolVersion": STATELESS_VERSION,
        "io.modelcontextprotocol/clientInfo": CLIENT,
        "io.modelcontextprotocol/clientCapabilities": {},
      },
    },
    { "mcp-protocol-version": STATELESS_VERSION, "mcp-method": "server/discover" },
  ),
};

function mcpProbe(method: string, params: JsonObject, headers?: Record<string, string>): Probe {
  return {
    call: {
      method: "POST",
      headers: {
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
        ...headers,
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: RPC_ID, method, params }),
    },
    fits(message): boolean {
      const reply = objectIn(message);
      return reply?.jsonrpc === "2.0" && reply.id === RPC_ID && isJsonObject(reply.result) && !reply.error;
    },
  };
}

function objectIn(message: string): JsonObject | undefined {
  const parsed = parseJson(message);
  return "value" in parsed && isJsonObject(parsed.value) ? parsed.value : undefined;
}

/** A well-formed `<sparql>` document with a `<boolean>` that says true or false. */
async function isBooleanResultXml(message: string): Promise<boolean> {
  const { SaxesParser } = await import("saxes");
  const parser = new SaxesParser();
  const open: string[] = [];
  let answer = "";
  parser.on("opentag", ({ name }) => open.push(name.slice(name.indexOf(":") + 1)));
  parser.on("closetag", () => open.pop());
  parser.on("text", (content) => {
    if (open.length === 2 && open[0] === "sparql" && open[1] === "boolean") answer += content;
  });
  try {
    parser.write(message.trim()).close();
  } catch {
    return false;
  }
  return ["true", "false"].includes(answer.trim());
}
