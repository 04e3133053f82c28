import { shellWord } from "../../lib/shell.ts";
import { inEachLang, type Lang, type Text, text } from "../../lib/text.ts";
import { fixFor } from "../combine.ts";
import type { Unmet } from "../finding.ts";
import type { Disclosure } from "./change.ts";

/** Keeps the suggested `nodcheck disclose` command readable. */
const MOST_FILES_NAMED = 50;

const OFFER = text("If the task calls for this, say so", "如果任务本就要求如此，请说明原因");
const ASK_A_PERSON = text(
  "Ask a person to compare the change with the reason given.",
  "请人工对照所述原因审阅此改动。",
);

/**
 * A disclosure never makes a pass. Once every file of every finding is disclosed, the check stays unmet and
 * needs a person. Until then, its fix ends with the command that discloses the rest.
 */
export function withDisclosures(unmet: Unmet, disclosures: readonly Disclosure[] = []): Unmet {
  const { findings = [] } = unmet;
  const files = new Set(findings.flatMap(({ disclose = [] }) => disclose));
  const disclosed = disclosures.filter(({ file }) => files.delete(file));
  if (files.size > 0) {
    const [fix, ending, command] = [fixFor(unmet), endOfOffer(files.size), discloseCommand([...files])];
    return { ...unmet, next: inEachLang((lang) => `${fix[lang]} ${OFFER[lang]}${ending[lang]}\n${command}`) };
  }
  const isCovered = findings.length > 0 && findings.every(({ disclose }) => disclose?.length);
  return isCovered ? { ...unmet, needsPerson: true, disclosed, next: ASK_A_PERSON } : unmet;
}

/** A fix without its offer of a disclosure. */
export function withoutOffer(next: string, lang: Lang): string {
  return next.split(` ${OFFER[lang]}`, 1)[0] ?? next;
}

function endOfOffer(count: number): Text {
  if (count <= MOST_FILES_NAMED) return text(":", "：");
  return text(
    `. These are ${MOST_FILES_NAMED} of ${count} files, and the next check names more:`,
    `。以下是 ${count} 个文件中的 ${MOST_FILES_NAMED} 个，下次检查会列出其余的：`,
  );
}

export function discloseCommand(files: readonly string[]): string {
  // A name that starts with a dash would be taken for an option.
  const words = files.slice(0, MOST_FILES_NAMED).map((file) => shellWord(file.replace(/^-/, "./-")));
  return `nodcheck disclose ${words.join(" ")} --because "…"`;
}
