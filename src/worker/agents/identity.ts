import { sha256 } from "../../core/lib/bytes.ts";
import { keyedHash } from "../../core/lib/keyed-hash.ts";
import { isLongerThan } from "../../core/lib/text.ts";
import type { CiJob } from "../../core/signing/ci.ts";
import { networkFingerprint } from "./network.ts";

const STRONG_KEY_LENGTH = 20;

/** Who is calling. It never holds the raw key or IP address. */
export interface Caller {
  id: string;
  /** A keyed hash of the IPv4 address or the IPv6 /64. */
  readonly network: string;
  /** The key is too long to be guessed from the public id, or a CI token stands in for it. */
  hasStrongKey: boolean;
  /** Its key came from a person's sign-in. */
  isSignedIn?: true;
}

/** `keyArgument` is for clients that can't set a header. */
export function keyOf(headers: Headers, keyArgument?: string): string | undefined {
  return headers.get("X-Agent-Key") || bearerToken(headers) || keyArgument?.trim();
}

export function identify(headers: Headers, secret: string, keyArgument?: string, job?: CiJob): Caller {
  const key = keyOf(headers, keyArgument);
  // A repository is known by its id, which outlasts a rename and never passes to a new owner of the name.
  const keyless = job
    ? `repository:${job.issuer} ${job.repository_id}`
    : `agent:${headers.get("CF-Connecting-IP")} ${headers.get("User-Agent")}`;
  const digest = key ? sha256(`ag:${key}`) : keyedHash(secret, keyless);
  return {
    id: `a_${digest.slice(0, 32)}`,
    // A getter, since most calls never need this hash.
    get network(): string {
      return networkFingerprint(headers, secret);
    },
    hasStrongKey: key ? isLongerThan(key, STRONG_KEY_LENGTH - 1) : job !== undefined,
  };
}

export function isOperator(headers: Headers, operatorKey: string | undefined): boolean {
  const token = bearerToken(headers);
  // Compare digests, so that timing reveals nothing about the key.
  return Boolean(token && operatorKey && sha256(token) === sha256(operatorKey));
}

function bearerToken(headers: Headers): string | undefined {
  return /^Bearer +(.+)$/i.exec(headers.get("Authorization") ?? "")?.[1];
}
