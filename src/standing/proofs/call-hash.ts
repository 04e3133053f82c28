import { sha256 } from "../../lib/bytes.ts";
import { expandHome } from "../paths.ts";

/** The same for a proof's arguments as the hook sees them and as the command later receives them. */
export function hashOfCall(args: readonly string[]): Promise<string> {
  return sha256(JSON.stringify(args.filter((arg) => arg !== "--json" && arg !== "--").map(expandHome)));
}
