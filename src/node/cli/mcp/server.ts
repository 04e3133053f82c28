import {
  type CallToolResult,
  type Tool as ListedTool,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import { version } from "../../../../package.json";
import { Refusal } from "../../../core/codes/refusal.ts";
import { mapBigIntegers } from "../../../core/lib/json.ts";
import { cut } from "../../../core/lib/text.ts";
import { SECOND } from "../../../core/lib/time.ts";
import { asFailure, explain, Failure } from "../../system/failure.ts";
import type { Tool } from "./tool.ts";
import { TOOLS } from "./tools/registry.ts";

const INSTRUCTIONS =
  "Call `check` before you say that work is done. On a fail, fix the work and never weaken a test or criterion. If the task itself changes what a test expects, call `disclose`. An error is never a pass.";
/** Clients give up on a call that is silent for long, and one test run may take minutes. */
const HEARTBEAT = 2 * SECOND;

export function createServer(): McpServer {
  const mcpServer = new McpServer({ name: "nodcheck", version }, { instructions: INSTRUCTIONS });
  const { server } = mcpServer;
  server.registerCapabilities({ tools: {} });
  server.setRequestHandler("tools/list", () => ({ tools: TOOLS.map(describeTool) }));
  server.setRequestHandler("tools/call", ({ params }, context) => {
    const tool = TOOLS.find(({ name }) => name === params.name);
    if (tool) return callTool(tool, params.arguments ?? {}, context);
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${cut(params.name, 60)}`);
  });
  return mcpServer;
}

function describeTool({ name, description, input, isReadOnly }: Tool): ListedTool {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(input, { io: "input", unrepresentable: "any" });
  const annotations = isReadOnly && { readOnlyHint: true };
  return { name, description, inputSchema: inputSchema as ListedTool["inputSchema"], annotations };
}

/** A failing verdict is an ordinary result. Only a call with no verdict sets `isError`. */
async function callTool(tool: Tool, input: unknown, { mcpReq }: ServerContext): Promise<CallToolResult> {
  const progressToken = mcpReq._meta?.progressToken;
  let [progress, message] = [0, `Running ${tool.name}`];
  const onProgress = (line = message): void => {
    message = line;
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message };
    // Sending fails if the client has disconnected. The abort signal then ends the call.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => undefined);
  };
  const heartbeat = setInterval(onProgress, HEARTBEAT);
  try {
    onProgress();
    const { text, data } = await tool.run(input, { signal: mcpReq.signal, onProgress });
    return {
      content: [{ type: "text", text }],
      structuredContent: mapBigIntegers(data, String) as typeof data,
    };
  } catch (error) {
    const failure = error instanceof Refusal ? fromRefusal(error) : asFailure(error);
    return {
      content: [{ type: "text", text: explain(failure) }],
      structuredContent: failure.body,
      isError: true,
    };
  } finally {
    clearInterval(heartbeat);
  }
}

function fromRefusal({ code, details }: Refusal): Failure {
  return new Failure(details.message?.en ?? code, { error: code, path: details.path });
}
