import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { onTestFinished } from "vitest";

export const ERAS = [
  { era: "handshake", mode: "legacy", version: "2025-11-25" },
  { era: "stateless", mode: { pin: "2026-07-28" }, version: "2026-07-28" },
];

/** The official client, closed when the test ends. */
export async function connect(service, { mode = "legacy", headers = {} } = {}) {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  await client.connect(
    new StreamableHTTPClientTransport(new URL("/mcp", service.url), { requestInit: { headers } }),
  );
  onTestFinished(() => client.close());
  return client;
}
