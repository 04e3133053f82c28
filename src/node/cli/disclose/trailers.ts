import type { Disclosure } from "../../../core/engine/change/change.ts";
import { git, splitNul } from "../../repository/git/git.ts";
import type { Repository } from "../../repository/git/repository.ts";

const KEY = "Nodcheck-Disclosed";
/**
 * Matches anywhere in a message, since squashing leaves trailers in its middle. An indented line continues
 * the value.
 */
const TRAILER = new RegExp(String.raw`^${KEY}:[ \t]*(.+(?:\r?\n[ \t]+\S.*)*)`, "gim");
const QUOTED = /^("(?:[^"\\\p{Cc}]|\\["\\bfnrt]|\\u[\da-f]{4})*"):\s+(\S.*)$/u;
const PLAIN = /^(?:\.\/)?(.+?):\s+(\S.*)$/u;

export function trailerFor({ file, reason }: Disclosure): string {
  const quoted = JSON.stringify(file);
  const isPlain = quoted === `"${file}"` && !/:\s|\s\s|^\s/.test(file);
  return `${KEY}: ${isPlain ? file : quoted}: ${reason}`;
}

export function disclosuresIn(message: string): Disclosure[] {
  return [...message.matchAll(TRAILER)].flatMap(([, folded = ""]) => {
    const value = folded.replace(/\s*\n\s*/g, " ").trim();
    const [, quoted, afterQuoted] = QUOTED.exec(value) ?? [];
    const [, file, reason] = quoted ? [value, JSON.parse(quoted), afterQuoted] : (PLAIN.exec(value) ?? []);
    return file && reason ? { file, reason } : [];
  });
}

/** The commits from after `base` up to `head` that disclose something, the oldest first. */
export async function trailersSince(
  repository: Repository,
  base: string,
  head = "HEAD",
): Promise<{ commit: string; disclosures: Disclosure[] }[]> {
  const args = [
    "rev-list",
    "--reverse",
    "-i",
    `--grep=^${KEY}:`,
    "--format=%B%x00",
    `${base}..${head}`,
    "--",
  ];
  return splitNul(await git(repository, args)).map((entry) => ({
    commit: /^commit (\w+)/m.exec(entry)?.[1] ?? "",
    disclosures: disclosuresIn(entry),
  }));
}
