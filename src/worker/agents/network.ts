import ipaddr from "ipaddr.js";
import { keyedHash } from "../../core/lib/keyed-hash.ts";

/** A keyed hash of the caller's IPv4 address, or of its IPv6 /64, since one host may own a whole /64. */
export function networkFingerprint(headers: Headers, secret: string): string {
  return keyedHash(secret, `network:${prefixOf(headers.get("CF-Connecting-IP") ?? "")}`);
}

function prefixOf(address: string): string {
  if (!address.includes(":") || !ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(":") : parsed.toString();
}
