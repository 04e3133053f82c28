import { type Lang, text } from "../../../core/lib/text.ts";
import { explain, type Failure } from "../../system/failure.ts";
import { noPaint, printable } from "../../system/terminal.ts";
import type { CheckOutcome } from "./outcome.ts";
import { notesOf, showComparison } from "./show.ts";
import { detailLines, LEFT_TO_A_PERSON, NEEDS_A_PERSON } from "./show-item.ts";

/** A GitHub comment may have 65,536 characters. This leaves room for `CUT` and for a caller's own lines. */
const MOST_CHARACTERS = 60_000;

const NOTES = text("Notes", "备注");
const RECORD = text("Signed record", "签名记录");
const CUT = text(
  "The rest is left out for length. The log has all of it.",
  "篇幅所限，其余内容从略，详见日志。",
);

/** The outcome as GitHub-flavoured Markdown, with what is unmet first. */
export function markdownOf(outcome: CheckOutcome, lang: Lang): string {
  const { ok, needs_person, summary, comparison, record, items, manual = [] } = outcome;
  const unmet = needs_person ? "⚠️ NEEDS A PERSON" : "❌ FAIL";
  const blocks = [
    `## nodcheck: ${ok ? "✅ PASS" : unmet}`,
    [summary, ...(comparison ? [showComparison(comparison, lang)] : [])].map(asText).join(" · "),
    ...(record ? [`[${RECORD[lang]}](<${encodeURI(record.url)}>)`] : []),
    ...items.filter(({ met }) => !met).map((item) => unmetBlock(item, lang)),
    ...manual.map(({ criterion }) => `👤 ${asText(criterion)} (${LEFT_TO_A_PERSON[lang]})`),
    ...notesOf(outcome, lang).map((note) => `> **${NOTES[lang]}:** ${asText(note)}`),
    ...items.filter(({ met }) => met).map((item) => `✅ ${titleOf(item)}`),
  ];
  let room = MOST_CHARACTERS;
  const kept = blocks.filter((block) => {
    room -= block.length + 2;
    return room >= 0;
  });
  return `${[...kept, ...(room < 0 ? [CUT[lang]] : [])].join("\n\n")}\n`;
}

/** The summary for a run with no verdict. It overwrites an earlier run's summary, which might show a pass. */
export function markdownOfFailure(failure: Failure): string {
  return `## nodcheck: ❌ NO VERDICT\n\nWhy: ${asText(explain(failure))}\n`;
}

function unmetBlock(item: CheckOutcome["items"][number], lang: Lang): string {
  const title = item.needs_person ? `⚠️ ${titleOf(item)} (${NEEDS_A_PERSON[lang]})` : `❌ ${titleOf(item)}`;
  // An indented code block is used because its content can't close it, as it could a fenced one.
  return [title, "", ...detailLines(item, lang, noPaint).map((line) => `    ${line}`)].join("\n");
}

function titleOf({ n, criterion, kind }: CheckOutcome["items"][number]): string {
  return `**${n}.** ${asText(criterion ?? kind)}`;
}

/** Escapes untrusted text to one line that can't link, embed or mention anyone. `Code` spans are kept. */
function asText(words: string): string {
  return printable(words).replace(/(?<!`)`[^`]+`(?!`)|[\\`*_~|<>&[\]$:@#]|(?<=www)\./gi, (piece) => {
    if (piece.length > 1) return piece;
    // GitHub links @name and #1 even when escaped, so a zero-width space breaks them up.
    return "@#".includes(piece) ? `\\${piece}&#8203;` : `\\${piece}`;
  });
}
