import { type Bytes, sha256 } from "../lib/bytes.ts";
import { canonicalJson, type Json } from "../lib/json.ts";

export const SIG_ALG = "ECDSA-P256-SHA256";
export const KEY_ALGORITHM = { name: "ECDSA", namedCurve: "P-256" } as const;
export const SIGNATURE_ALGORITHM = { name: "ECDSA", hash: "SHA-256" } as const;

/** A record as it is stored: `signed` is the very text whose UTF-8 was signed. */
export interface SealedRecord {
  id: string;
  signed: string;
  sig: string;
}

export function recordId(signed: string | Bytes): string {
  return `r_${sha256(signed).slice(0, 24)}`;
}

/** The SHA-256 of a config file with LF line ends, so that Windows and Unix checkouts agree. */
export function configDigest(content: string): string {
  return sha256(content.replaceAll("\r\n", "\n"));
}

export function criteriaDigest(criteria: readonly Json[]): string {
  return sha256(canonicalJson(criteria));
}
