import { sha256 as shortSha256 } from "@noble/hashes/sha2.js";

export type Bytes = Uint8Array<ArrayBuffer>;

/** Below this many bytes, calling WebCrypto costs more than the hashing, and in Node so does loading it. */
const WEB_CRYPTO_FROM = 2_048;

const encoder = new TextEncoder();
const HEX_PAIRS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

export function utf8(value: string): Bytes {
  return encoder.encode(value);
}

export function toHex(bytes: ArrayBuffer | Uint8Array): string {
  let hex = "";
  for (const byte of bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes)) hex += HEX_PAIRS[byte];
  return hex;
}

/** For short values, such as a signature. */
export function toBase64(bytes: ArrayBuffer): string {
  return btoa(String.fromCharCode(...new Uint8Array(bytes)));
}

/** Reads the standard or the URL-safe alphabet. Undefined if it is not base64. */
export function fromBase64(encoded: string): Bytes | undefined {
  try {
    const binary = atob(encoded.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
    return bytes;
  } catch {
    return undefined;
  }
}

export async function sha256(data: string | Bytes): Promise<string> {
  const bytes = typeof data === "string" ? utf8(data) : data;
  return toHex(
    bytes.length < WEB_CRYPTO_FROM ? shortSha256(bytes) : await crypto.subtle.digest("SHA-256", bytes),
  );
}

/** An unguessable id, such as `c_` and 24 hex digits. */
export function randomId(prefix: string): string {
  return `${prefix}_${toHex(crypto.getRandomValues(new Uint8Array(12)))}`;
}
