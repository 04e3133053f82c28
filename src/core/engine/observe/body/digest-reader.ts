import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { FETCH_LIMITS } from "../limits.ts";
import type { BodyNeed, Content } from "../observation.ts";
import type { BodyContents, BodyReader } from "./reader.ts";

/** Hashes incrementally. WebCrypto needs the whole body in memory, and six large downloads would not fit. */
export function digestReader(needs: readonly BodyNeed[]): BodyReader {
  const hash = sha256.create();
  let bytes = 0;
  return {
    write(chunk): boolean {
      hash.update(chunk);
      bytes += chunk.length;
      return bytes <= FETCH_LIMITS.digestBytes;
    },
    end(streamGap): BodyContents {
      const gap = bytes > FETCH_LIMITS.digestBytes ? "too_long" : streamGap;
      const content: Content = gap
        ? { kind: "gap", gap }
        : { kind: "digest", sha256: bytesToHex(hash.digest()) };
      return needs.map((need) => [need, content]);
    },
  };
}
