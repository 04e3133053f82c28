import { expandHome } from "../paths.ts";

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/**
 * Hashes a proof's arguments, giving the same result in the hook and in the command that then runs. The hash
 * only pairs the two, so FNV-1a is enough, and the hook need not load node:crypto.
 */
export function hashOfCall(args: readonly string[]): string {
  const operands = args.filter((arg) => arg !== "--json" && arg !== "--").map(expandHome);
  const bytes = Buffer.from(JSON.stringify(operands));
  return (bytes.reduce((hash, byte) => Math.imul(hash ^ byte, FNV_PRIME), FNV_OFFSET) >>> 0).toString(16);
}
