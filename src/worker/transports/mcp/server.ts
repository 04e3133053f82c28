import { createMcpHandler, McpServer, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { version } from "../../../../package.json";
import { isJsonObject, type Json, type JsonObject } from "../../../core/lib/json.ts";
import { cut } from "../../../core/lib/text.ts";
import type { Operation } from "../../operations/operation.ts";
import type { Context } from "../../platform/context.ts";
import { callTool } from "./call-tool.ts";
import { describeTools, INSTRUCTIONS, toolsAt } from "./tools.ts";

/** Answers one message, in the protocol with or without a handshake. No state is kept between messages. */
export async function answerMessage(message: Json, request: Request, context: Context): Promise<Response> {
  const tools = toolsAt(request.url);
  const handler = createMcpHandler(() => createServer(tools, request.headers, context));
  const forwarded = new Request(request.url, { method: "POST", headers: lenientHeaders(request) });
  const response = await handler.fetch(forwarded, { parsedBody: message });
  // A stream starts before its tools have run. Buffer it, so that large bodies still run one at a time.
  const callsTool = [message].flat().some((part) => isJsonObject(part) && part.method === "tools/call");
  return callsTool && response.body ? new Response(await response.arrayBuffer(), response) : response;
}

/** Lets plain `curl -d` work: the SDK takes neither its Content-Type nor a wildcard in Accept. */
function lenientHeaders(request: Request): Headers {
  const headers = new Headers(request.headers);
  headers.set("Content-Type", "application/json");
  const acceptsAnything = headers.get("Accept")?.includes("*/*") ?? true;
  if (acceptsAnything) headers.set("Accept", "application/json, text/event-stream");
  return headers;
}

/** Uses low-level handlers, so that arguments get the same validation and advice as over HTTP. */
function createServer(tools: readonly Operation[], headers: Headers, context: Context): McpServer {
  const mcpServer = new McpServer({ name: "nodcheck", version }, { instructions: INSTRUCTIONS });
  const { server } = mcpServer;
  server.registerCapabilities({ tools: {} });
  server.setRequestHandler("tools/list", () => ({ tools: describeTools(tools, context.settings) }));
  server.setRequestHandler("tools/call", ({ params }) => {
    const operation = tools.find(({ name }) => name === params.name);
    if (!operation) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${cut(params.name, 60)}`);
    }
    return callTool(operation, (params.arguments ?? {}) as JsonObject, headers, context);
  });
  return mcpServer;
}
