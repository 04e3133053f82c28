import { LIMITS } from "../../core/engine/limits.ts";
import { sha256 } from "../../core/lib/bytes.ts";
import { stringifyJson } from "../../core/lib/json.ts";
import { parseJson } from "../../core/lib/parse-json.ts";
import type { Payload } from "../../core/signing/payload.ts";
import { markedLine, t } from "../shared/dom.ts";
import type { PickedFile } from "../shared/files.ts";

type Subject = NonNullable<Payload["subjects"]>[number];

/** One encoding in which a file may have been sent: its raw bytes, compact JSON, or other line ends. */
interface Form {
  digest: string;
  tone: string;
  how: string;
}

/**
 * Compares a file with the record's subjects (the digests of its evidence). Green if both name and content
 * match, red if a subject of that name has other content, and otherwise a warning.
 */
export function compareFile(file: PickedFile, subjects: readonly Subject[]): HTMLElement {
  const { name } = file;
  const forms = formsOf(file);
  const fits = (candidates: readonly Subject[]): (Form & Subject)[] =>
    forms.flatMap((form) =>
      candidates.filter((each) => each.sha256 === form.digest).map((each) => ({ ...form, ...each })),
    );
  const sameNamed = namedLike(name, subjects);
  const [[own], [other]] = [fits(sameNamed), fits(subjects)];
  const matches = ({ key, how }: Form & Subject): string =>
    t(`${name} matches ${key}, ${how}.`, `${name} 与 ${key} 一致：${how}。`);
  if (own) return markedLine(own.tone, matches(own));

  const expected = sameNamed.find((subject) => !subject.is_command);
  if (expected) {
    const differs = t(
      `${name} is not the ${expected.key} that was checked.`,
      `${name} 不是被检查的那份 ${expected.key}。`,
    );
    if (other) return markedLine("bad", `${differs} ${matches(other)}`);
    // Older records lack `is_command`, so this may be a command's result. It may also be an altered log, so
    // the line stays red.
    const mayBeCommand = !expected.key.includes(".") && !subjects.some((subject) => subject.is_command);
    const doubt = t(
      ` If ${expected.key} was a command's whole result, which older records don't say, its log can't be compared.`,
      ` 如果 ${expected.key} 是一条命令的完整结果（较早的记录不注明这一点），其中的日志无法比对。`,
    );
    return markedLine("bad", `${differs}${mayBeCommand ? doubt : ""} sha256: ${forms[0].digest}`);
  }
  if (other) {
    return markedLine(
      "warn",
      matches(other) + t(" But nothing was checked under its own name.", "但它不是以自己的名称接受检查的。"),
    );
  }
  const why = whyNotComparable(file, sameNamed, subjects);
  return markedLine("warn", t(`${name} can't be compared: ${why}`, `${name} 无法比对：${why}`));
}

function formsOf({ bytes, text }: PickedFile): [Form, ...Form[]] {
  const parsed = parseJson(text);
  const asJson = "value" in parsed ? [stringifyJson(parsed.value)] : [];
  const withLf = text.replace(/^\uFEFF|\r(?=\n)/g, "");
  return [
    { digest: sha256(bytes), tone: "good", how: t("byte for byte", "逐字节相同") },
    ...asJson.map((json) => ({ digest: sha256(json), tone: "good", how: t("as JSON", "JSON 内容相同") })),
    ...[withLf, withLf.replaceAll("\n", "\r\n")].map((variant) => ({
      digest: sha256(variant),
      tone: "warn",
      how: t("but for its line ends or byte-order mark", "仅换行符或 BOM 不同"),
    })),
  ];
}

/** The subjects with this file's name or, failing that, a name such as `test_log` for test.log or `report` for report.xml. */
function namedLike(name: string, subjects: readonly Subject[]): Subject[] {
  const letters = (words: string): string => words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const named = (wanted: string): Subject[] =>
    subjects.filter(({ key }) => letters(key.replace(/.*[\\/]/, "")) === letters(wanted));
  const exact = named(name);
  return exact.length > 0 ? exact : named(name.replace(/\.\w+$/, ""));
}

function whyNotComparable(
  { bytes }: PickedFile,
  sameNamed: readonly Subject[],
  subjects: readonly Subject[],
): string {
  const least = LIMITS.smallestSubjectBytes;
  if (bytes.length < least) {
    return t(
      `a record keeps no digest of what is under ${least} bytes.`,
      `记录不保留不足 ${least} 字节的内容的摘要。`,
    );
  }
  const unnamed = t(
    "nothing here has its name or its content. It was changed, or not checked, or sent inside a larger value. ",
    "记录中没有同名或内容相同的项。它可能被改动过、未被检查，或是包含在更大的值中发送的。",
  );
  const command = [...sameNamed, ...subjects].find((subject) => subject.is_command)?.key;
  const inCommand = t(
    `${command} is a command's whole result, and the log inside it has no digest of its own.`,
    `${command} 是一条命令的完整结果，其中的日志没有单独的摘要。`,
  );
  return (sameNamed.length > 0 ? "" : unnamed) + (command === undefined ? "" : inCommand);
}
