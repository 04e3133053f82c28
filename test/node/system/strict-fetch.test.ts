import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { strictFetch } from "../../../src/node/system/strict-fetch.ts";

const TLS_HANDSHAKE = 0x16;

test("HTTPS:// in capitals is fetched over TLS", async () => {
  let firstByte: number | undefined;
  const server = createServer((socket) =>
    socket.once("data", (bytes) => {
      firstByte = bytes[0];
      socket.destroy();
    }),
  ).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  await expect(strictFetch(`HTTPS://127.0.0.1:${server.address().port}/`, {})).rejects.toThrow();
  expect(firstByte).toBe(TLS_HANDSHAKE);
});
