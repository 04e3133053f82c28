import { splitList } from "../../core/engine/criteria/list.ts";
import { isJsonObject, type Json, stringifyJson } from "../../core/lib/json.ts";
import { parseJson } from "../../core/lib/parse-json.ts";
import { configDigest, criteriaDigest } from "../../core/signing/format.ts";
import type { Payload } from "../../core/signing/payload.ts";
import { element, markedLine, t } from "../shared/dom.ts";
import type { PickedFile } from "../shared/files.ts";

/** The command line rewrites criteria of these kinds before sending them, which this page can't redo. */
const REWRITTEN_KINDS = ["tied_tests", "criteria_kept"];

export function compareCriteria({ name, text }: PickedFile, payload: Payload): HTMLElement {
  const lists = listsIn(text);
  const match = lists.find((list) => criteriaDigest(list) === payload.criteria_sha256);
  if (match && hasOtherCommands(name, text, payload)) {
    return markedLine(
      "bad",
      t(
        `The criteria are those in ${name}, but the commands are not shown to be: options, or another version of it, gave the evidence.`,
        `标准与 ${name} 一致，但无法确认命令也一致：证据来自命令行选项或该文件的另一个版本。`,
      ),
    );
  }
  if (match) {
    const words = t(
      `These criteria from ${name} are the ones that were checked:`,
      `${name} 中的以下标准正是被检查的标准：`,
    );
    const rows = match.map((each) =>
      element("li", {}, typeof each === "string" ? each : stringifyJson(each)),
    );
    return element("div", {}, markedLine("good", words), element("ol", { className: "numbered" }, ...rows));
  }
  // The command line reads more formats than this page, and leaves out what is for a person to judge.
  const isRewritten = payload.items.some(({ kind }) => REWRITTEN_KINDS.includes(kind));
  if (isRewritten || payload.source?.manual || /(?:=>|⇒)\W*manual/i.test(text) || lists.length === 0) {
    return markedLine(
      "warn",
      t(
        `${name} can't be compared here: it holds no list that was sent as written. Use nodcheck verify --criteria.`,
        `${name} 无法在此比对：其中没有按原样发送的列表。请使用 nodcheck verify --criteria。`,
      ),
    );
  }
  return markedLine(
    "bad",
    t(`No list in ${name} is the criteria that were checked.`, `${name} 中没有任何列表与被检查的标准一致。`),
  );
}

/**
 * Whether the file is a config other than the one that gave the record's commands. "Tests pass" means only as
 * much as the command behind it. The digest leaves out any byte-order mark.
 */
function hasOtherCommands(name: string, content: string, { source }: Payload): boolean {
  const parsed = parseJson(content);
  const hasCommands = "value" in parsed && isJsonObject(parsed.value) && parsed.value.run !== undefined;
  if (!source || (name !== "nodcheck.json" && !hasCommands)) return false;
  return source.config_sha256 !== configDigest(content.replace(/^\uFEFF/, ""));
}

/** Each list that the file could have given: its JSON `criteria`, all of its text, or one Markdown section. */
function listsIn(source: string): Json[][] {
  const parsed = parseJson(source);
  const value = "value" in parsed ? parsed.value : source;
  const criteria = isJsonObject(value) ? value.criteria : value;
  if (typeof criteria !== "string") return Array.isArray(criteria) ? [criteria] : [];
  const sections = ["#", "#{1,2}", "#{1,3}", "#+"].flatMap((marks) =>
    criteria.split(new RegExp(`^(?=${marks}\\s)`, "m")),
  );
  return [...new Set([criteria, ...sections])].map((part) => splitList(part).map(({ text }) => text));
}
