import { type IncomingMessage, request as requestHttp } from "node:http";
import { request as requestHttps } from "node:https";
import { PassThrough, pipeline, type Transform } from "node:stream";
import { createBrotliDecompress, createGunzip } from "node:zlib";

/** By Content-Encoding. */
const DECODERS = new Map<string, () => Transform>([
  ["identity", () => new PassThrough()],
  ["gzip", createGunzip],
  ["br", createBrotliDecompress],
]);
const BODILESS_STATUSES = [204, 205, 304];

/**
 * The engine's `fetch` on Node: one uncached request, with no redirect followed. Node's own `fetch` accepts a
 * truncated gzip stream, a truncated chunked body or an unknown encoding as the whole body. A negated check
 * could then pass on a page that was never read in full.
 */
export async function strictFetch(url: string, init: RequestInit): Promise<Response> {
  const send = /^https:/i.test(url) ? requestHttps : requestHttp;
  const options = {
    method: init.method,
    headers: {
      "cache-control": "no-cache",
      pragma: "no-cache",
      ...Object.fromEntries(new Headers(init.headers)),
    },
    signal: init.signal ?? undefined,
    maxHeaderSize: 128 * 1024,
  };
  const message = await new Promise<IncomingMessage>((resolve, reject) => {
    send(url, options, resolve).on("error", reject).on("close", reject).end(init.body);
  });
  const status = message.statusCode ?? 0;
  const headers = Object.entries(message.headersDistinct).flatMap(([name, values = []]) =>
    values.map((value): [string, string] => [name, value]),
  );
  const hasBody = init.method !== "HEAD" && !BODILESS_STATUSES.includes(status);
  if (!hasBody) message.resume();
  const response = new Response(hasBody ? bodyOf(message, init.signal) : null, { headers });
  // The constructor refuses a status over 599, but bot walls do answer 999.
  return Object.defineProperty(response, "status", { value: status });
}

function bodyOf(message: IncomingMessage, signal: RequestInit["signal"]): ReadableStream<Uint8Array> {
  const decoder = decoderFor(message);
  if (!decoder) {
    message.destroy();
    const error = new Error("The response is in a compression that can't be read. Have the server use gzip.");
    return new ReadableStream({ start: (controller) => controller.error(error) });
  }
  // The callback can ignore errors, because reading from `decoded` throws them too.
  const decoded = pipeline(message, decoder, () => undefined);
  const chunks = decoded[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller): Promise<void> {
      const { done, value } = await chunks.next();
      // A body with no Content-Length ends when the connection closes, so an abort could look like its end.
      signal?.throwIfAborted();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void decoded.destroy(),
  });
}

/** Node undoes chunking, and no other Transfer-Encoding. */
function decoderFor({ headers }: IncomingMessage): Transform | undefined {
  if (!/^(?:chunked|identity|)$/i.test(headers["transfer-encoding"] ?? "")) return undefined;
  return DECODERS.get(headers["content-encoding"]?.toLowerCase() || "identity")?.();
}
