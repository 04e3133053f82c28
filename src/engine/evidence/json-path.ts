import type { Text } from "../../lib/text.ts";
import type { Evidence, Selection } from "./evidence.ts";

/** What is wrong with an RFC 9535 path, worded to follow the field's name. */
export function jsonPathFlaw(_path: string): Text | undefined {
  return { en: "is JSONPath, which is not supported yet.", zh: "是 JSONPath，暂不支持。" };
}

export function selectJsonPath(_path: string, _evidence: Evidence): Selection {
  return { found: false, doubtful: true };
}
