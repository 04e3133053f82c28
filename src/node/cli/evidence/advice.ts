// Rewrites the engine's "send this evidence" advice as a command-line option or a line of nodcheck.json.
import type { Item } from "../../../core/engine/report.ts";
import { shellWord } from "../../../core/lib/shell.ts";
import { type Lang, type Text, text } from "../../../core/lib/text.ts";
import { CONFIG_NAME } from "../criteria/locate.ts";
import type { Gathered } from "./gather.ts";
import { leadsInto, type Use } from "./wants.ts";

/** An option of `check`, and the field of nodcheck.json that does the same. */
interface Remedy {
  option: "run" | "file" | "output";
  key: string;
  value: string;
}

const FIELDS = { run: "run", file: "files", output: "outputs" } as const;

/** What to do about an unmet item that reads these paths. */
export function adviceFor(item: Item, uses: readonly Use[], gathered: Gathered, lang: Lang): string {
  const { code, next = "", suggest, criterion = "" } = item;
  const keys = [...gathered.values.keys()];
  const absent = uses.filter(({ path }) => !keys.some((key) => leadsInto(path, key)));
  if (code !== "key_missing" || absent.length === 0) return next;
  const fixes = absent.map((use) => gathered.leftOut.get(use.path) ?? optionFor(use, criterion)[lang]);
  // "Did you mean …?" comes first, where there is a near spelling.
  const question = (suggest && /^.*?[?？]/.exec(next)) || [];
  return [...new Set([...question, ...fixes])].join(" ");
}

function optionFor(use: Use, criterion: string): Text {
  const { option, key, value } = remedyFor(use, criterion);
  const typed = `--${option} ${shellWord(`${key}=${value}`)}`;
  const line = `"${FIELDS[option]}": {${JSON.stringify(key)}: ${JSON.stringify(value)}}`;
  return text(
    `Add ${typed}, or put ${line} in ${CONFIG_NAME}.`,
    `请加上 ${typed}，或在 ${CONFIG_NAME} 中写入 ${line}。`,
  );
}

function remedyFor({ type, path }: Use, sentence: string): Remedy {
  const quoted = [...sentence.matchAll(/`([^`]+)`/g)]
    .map(([, line = ""]) => line)
    .find((line) => line.endsWith(path));
  if (type === "tests_pass") return { option: "run", key: path.replace(/_log$/, "s"), value: "COMMAND" };
  if (type === "exit_code")
    return { option: "run", key: path.replaceAll("=", "-"), value: quoted ?? "COMMAND" };
  if (type === "coverage_min" || type === "findings_max")
    return { option: "output", key: path, value: "PATH" };
  return { option: "file", key: path, value: /\.\w+$|\//.test(path) ? path : "PATH" };
}
