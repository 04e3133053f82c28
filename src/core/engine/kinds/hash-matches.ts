import * as z from "zod";
import { fromBase64, sha256 } from "../../lib/bytes.ts";
import type { Json } from "../../lib/json.ts";
import { joinTexts, type Text, text } from "../../lib/text.ts";
import { digestOf } from "../evidence/digest.ts";
import { binaryContent } from "../evidence/values.ts";
import { met, notMet } from "../finding.ts";
import { bareDigest, defineKind, negateField, pathField, sha256Field } from "./kind.ts";
import { eachMatch, pathOf, wrongType } from "./matches.ts";

const DIGEST_COST = 3_000;

export const hashMatches = defineKind({
  schema: z.lazy(() =>
    z.strictObject({
      type: z.literal("hash_matches"),
      path: pathField,
      sha256: sha256Field,
      encoding: z.enum(["utf8", "utf-8", "base64"]).optional(),
      negate: negateField,
    }),
  ),
  core: true,
  metWhen: text(
    "The sha256 of a string's UTF-8 bytes (as `sha256sum` gives), or of another value's compact JSON, is the digest. `encoding: \"base64\"` hashes the decoded bytes.",
    '字符串的 UTF-8 字节（同 `sha256sum`）或其他值的紧凑 JSON，其 sha256 等于给定摘要。`encoding: "base64"` 表示对解码后的字节计算。',
  ),
  example: {
    check: {
      type: "hash_matches",
      path: "notes",
      sha256: "3bfc269594ef649228e9a74bab00f042efc91d5acc6fbee31a382e80d42388fe",
    },
    evidence: { notes: "v1" },
  },

  judge: (check, { evidence }) =>
    eachMatch(pathOf(check), evidence, (value) => {
      evidence.budget.spend(DIGEST_COST);
      const expected = bareDigest(check.sha256);
      const isEncoded = check.encoding === "base64" && !binaryContent(value, evidence);
      const actual = isEncoded ? evidence.once(digestOfBase64, value) : digestOf(value, evidence).sha256;
      if (actual === undefined) return wrongType(check.path, value, text("base64 text", " base64 文本"));
      if (actual === expected) return met({ actual });
      const isWorthExplaining = typeof value === "string" && !isEncoded && !check.negate;
      return notMet({
        code: "hash_mismatch",
        missing: text(`${check.path} has sha256 ${actual}`, `${check.path} 的 sha256 是 ${actual}`),
        next: isWorthExplaining ? evidence.once(nearMisses, value).get(expected) : undefined,
        expected,
        actual,
      });
    }),

  claim: ({ path, sha256: digest }) =>
    text(`${path} has sha256 ${bareDigest(digest)}`, `${path} 的 sha256 是 ${bareDigest(digest)}`),
});

function digestOfBase64(value: Json): string | undefined {
  const bytes = typeof value === "string" ? fromBase64(value) : undefined;
  return bytes && sha256(bytes);
}

/** Changes that editors and shells often make to text, each with the edits that undo it. */
const COMMON_CHANGES: readonly { name: Text; edits: ((content: string) => string)[] }[] = [
  {
    name: text("a final newline", "末尾的换行符"),
    edits: [(content) => content.replace(/\r?\n$/, ""), (content) => `${content}\n`],
  },
  {
    name: text("line ends (CRLF or LF)", "换行方式（CRLF 或 LF）"),
    edits: [(content) => content.replaceAll("\r\n", "\n"), (content) => content.replace(/\r?\n/g, "\r\n")],
  },
  {
    name: text("a byte-order mark (BOM)", "字节序标记（BOM）"),
    edits: [(content) => (content.startsWith("\uFEFF") ? content.slice(1) : `\uFEFF${content}`)],
  },
];

/** The digest of each harmless variation on the text, with the advice for it. */
function nearMisses(original: string): Map<string, Text> {
  const advice = new Map<string, Text>();
  for (const [content, slips] of variations(original, COMMON_CHANGES)) {
    const digest = sha256(content);
    const names = joinTexts(slips, text(" and ", "和"));
    if (advice.has(digest)) continue;
    advice.set(
      digest,
      text(
        `Only ${names.en} makes the difference. Send the file's exact bytes, or hash exactly what you send.`,
        `差别只在于${names.zh}。请发送文件的原始字节，或对实际发送的内容计算摘要。`,
      ),
    );
  }
  return advice;
}

function* variations(
  content: string,
  [slip, ...rest]: typeof COMMON_CHANGES,
  made: Text[] = [],
): Generator<[string, Text[]]> {
  if (!slip) return yield [content, made];
  yield* variations(content, rest, made);
  for (const edit of slip.edits) {
    const edited = edit(content);
    if (edited !== content) yield* variations(edited, rest, [...made, slip.name]);
  }
}
