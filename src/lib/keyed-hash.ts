import { toHex, utf8 } from "./bytes.ts";
import { rememberLast } from "./remember-last.ts";

const importSecret = rememberLast((secret: string) =>
  crypto.subtle.importKey("raw", utf8(secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]),
);

/** 32 hex digits of HMAC-SHA256. Unlike a plain hash, it can't be reversed by trying every input. */
export async function keyedHash(secret: string, data: string): Promise<string> {
  const digest = await crypto.subtle.sign("HMAC", await importSecret(secret), utf8(data));
  return toHex(digest.slice(0, 16));
}
