import { parseJson } from "../../../lib/parse-json.ts";
import { FETCH_LIMITS } from "../limits.ts";
import type { BodyFailure, BodyNeed, Content } from "../observation.ts";
import type { JsonAllowance } from "../session.ts";
import { concatenate, decoderFor } from "./charset.ts";
import type { BodyContents, BodyReader } from "./reader.ts";

/** Reserves memory from `room` as bytes arrive, and releases it if no document results. */
export function jsonReader(needs: readonly BodyNeed[], headers: Headers, room: JsonAllowance): BodyReader {
  let chunks: Uint8Array[] = [];
  let taken = 0;
  let isTooLong = false;

  function release(): void {
    room.bytes += taken;
    taken = 0;
    chunks = [];
  }

  function parse(): Content {
    const bytes = concatenate(chunks.splice(0));
    // Without `stream`, Node 20 decodes windows-1252 as Latin-1.
    const parsed = parseJson(decoderFor(headers, bytes)?.decode(bytes, { stream: true }) ?? "");
    if ("fault" in parsed) return fail(parsed.fault === "syntax" ? "not_json" : "too_long");
    if (parsed.values > room.values) return fail("too_long");
    room.values -= parsed.values;
    return { kind: "json", document: parsed.value };
  }

  function fail(gap: BodyFailure): Content {
    release();
    return { kind: "gap", gap };
  }

  return {
    write(chunk): boolean {
      chunks.push(chunk);
      taken += chunk.length;
      room.bytes -= chunk.length;
      isTooLong = taken > FETCH_LIMITS.jsonBytes || room.bytes < 0;
      if (isTooLong) release();
      return !isTooLong;
    },
    end(streamGap): BodyContents {
      const gap = isTooLong ? "too_long" : streamGap;
      const content = gap ? fail(gap) : parse();
      return needs.map((need) => [need, content]);
    },
  };
}
