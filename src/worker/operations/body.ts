import { Refusal } from "../../core/codes/refusal.ts";
import type { Json } from "../../core/lib/json.ts";
import { createMutex } from "../../core/lib/mutex.ts";
import { JSON_LIMITS, type JsonFault, parseJson } from "../../core/lib/parse-json.ts";
import { type Text, text } from "../../core/lib/text.ts";

export const MAX_BODY_BYTES = 8 * 1024 * 1024;

const TOO_LARGE: Record<keyof typeof JSON_LIMITS | "bytes", Text> = {
  bytes: text("The body is over 8 MiB.", "请求体超过 8 MiB。"),
  depth: text(
    `The body nests over ${JSON_LIMITS.depth} levels deep.`,
    `请求体的嵌套超过 ${JSON_LIMITS.depth} 层。`,
  ),
  values: text(
    `The body holds over ${JSON_LIMITS.values} JSON values.`,
    `请求体中的 JSON 值超过 ${JSON_LIMITS.values} 个。`,
  ),
  digits: text(
    `The body holds a number of over ${JSON_LIMITS.digits} digits.`,
    `请求体中有超过 ${JSON_LIMITS.digits} 位的数字。`,
  ),
};

/** Larger bodies are handled one at a time: parsed, one can grow twentyfold, and an isolate has 128 MB. */
const LARGE_BODY_BYTES = 512 * 1024;
const inTurn = createMutex();

/** Parses the body as JSON, whatever its Content-Type, and passes it to `use` (undefined if empty). */
export async function withBody<Result>(
  request: Request,
  use: (body: Json | undefined) => Promise<Result>,
): Promise<Result> {
  const { chunks, bytes } = await receive(request);
  // `splice` empties the list, so the bytes can be garbage-collected once decoded.
  const work = (): Promise<Result> => use(parse(decode(chunks.splice(0))));
  return bytes > LARGE_BODY_BYTES ? inTurn(work) : work();
}

async function receive(request: Request): Promise<{ chunks: Uint8Array[]; bytes: number }> {
  const tooLarge = (): Refusal => new Refusal("too_large", { message: TOO_LARGE.bytes });
  const stated = Number(request.headers.get("Content-Length"));
  if (stated > MAX_BODY_BYTES) throw tooLarge();
  if (stated > 0) return { chunks: [new Uint8Array(await request.arrayBuffer())], bytes: stated };
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    bytes += chunk.byteLength;
    if (bytes > MAX_BODY_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return { chunks, bytes };
}

function decode(chunks: readonly Uint8Array[]): string {
  // Fatal, because replacing a bad byte would silently change a digest.
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    return chunks.map((chunk, at) => decoder.decode(chunk, { stream: at < chunks.length - 1 })).join("");
  } catch {
    throw new Refusal("invalid_json", {
      message: text("The body is not UTF-8 text.", "请求体不是 UTF-8 文本。"),
    });
  }
}

function parse(source: string): Json | undefined {
  if (!/\S/.test(source)) return undefined;
  const parsed = parseJson(source);
  if ("fault" in parsed) throw refusalFor(parsed);
  return parsed.value;
}

function refusalFor(fault: JsonFault): Refusal {
  if (fault.fault !== "syntax") return new Refusal("too_large", { message: TOO_LARGE[fault.fault] });
  if (fault.position === undefined) return new Refusal("invalid_json");
  const at = fault.position + 1;
  return new Refusal("invalid_json", {
    message: text(
      `The body is not valid JSON, at character ${at}.`,
      `请求体不是合法的 JSON（第 ${at} 个字符处）。`,
    ),
  });
}
