import { utcDay } from "../lib/time.ts";

export const WORK_BITS = 20;
/** The most nonces that one call may submit. Each valid one earns a credit. */
export const MOST_NONCES = 20;

/** A nonce is a proof of work if the sha256 of this text starts with `WORK_BITS` zero bits. */
export function workInput(agentId: string, time: number, nonce: string): string {
  return `${agentId}:${utcDay(time)}:${nonce}`;
}

export function isEnoughWork(hexDigest: string): boolean {
  return Number.parseInt(hexDigest.slice(0, 8), 16) >>> (32 - WORK_BITS) === 0;
}
