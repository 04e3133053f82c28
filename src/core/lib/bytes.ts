import { sha256 as sha256Bytes } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

export type Bytes = Uint8Array<ArrayBuffer>;

const encoder = new TextEncoder();

export function utf8(value: string): Bytes {
  return encoder.encode(value);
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

/** The digest in hex. Avoids WebCrypto, which would make every caller asynchronous. */
export function sha256(data: string | Bytes): string {
  return bytesToHex(sha256Bytes(typeof data === "string" ? utf8(data) : data));
}

/** An unguessable id, such as `c_` and 24 hex digits. */
export function randomId(prefix: string): string {
  return `${prefix}_${bytesToHex(crypto.getRandomValues(new Uint8Array(12)))}`;
}
