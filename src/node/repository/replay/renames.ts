import { codeOf } from "../markers/find-markers.ts";
import type { ClassifiedChange } from "./classified-change.ts";
import { graftTests, holdsTests } from "./embedded/graft.ts";
import type { Original } from "./follow-moves.ts";

const GO_DECLARES = String.raw`(?<=^(?:func(?: \(.*?\))?|type|var|const) |^(?:type .*\{|(?:type|var|const) \()\n(?:(?:[\t ].*)?\n)*\t)`;

/** How each language declares a name that no user of the code may rely on. */
const PRIVATE_NAMES: readonly { files: RegExp; declaration: RegExp }[] = [
  {
    files: /\.py$/,
    declaration: /(?<=\b(?:def|class) )_[^\W_]\w*|(?<=^[ \t]*(?:self\.)?)_[^\W_]\w*(?= *[:=])/gm,
  },
  {
    files: /\.[cm]?[jt]sx?$/,
    declaration:
      /(?<=\b(?:function|class|const|let|var) )_\w+|(?<=\b(?:this|exports|prototype)\.)_\w+(?= =)|\b_\w+(?=\([^()]*\).*\{$)/gm,
  },
  // No other module can import from `internal`.
  { files: /(?:^|\/)internal\/.*\.go$/, declaration: new RegExp(`${GO_DECLARES}[A-Za-z]\\w*`, "gm") },
  { files: /\.go$/, declaration: new RegExp(`${GO_DECLARES}[a-z]\\w*`, "gm") },
  {
    // Tests outside src/ see only what is public, such as a trait's methods.
    files: /(?:^|\/)src\/.*\.rs$/,
    declaration:
      /(?<=^[ \t]*(?:pub\(\w+\) )?(?:(?:async|const|unsafe) )*(?:fn|struct|enum|type|const|static) )\w+|(?<=^[ \t]+(?:pub\(\w+\) )?)\w+(?=: .*,$)/gm,
  },
];
/**
 * Calls whose string argument names code, as in `patch("a._b")`. Any other string may be an expected value.
 */
const NAMES_IN_STRINGS =
  /\b(?:patch(?:\.object)?|[gs]etattr|spyOn|spy|stub|mock\.method)\(\s*(?:[\w.]+,\s*)?["'][\w.]*$/;
const IN_DOCTEST = /(?:^|\n)[ \t]*(?:>>>|\.\.\.) .*$/;
const TOKEN = /\w+|\S/g;

/** From each private name that the source lost to the new one that is used in its place. */
export type Renames = ReadonlyMap<string, string>;

type Change = Pick<ClassifiedChange, "files" | "textOf">;

export function privateRenames(change: Change): Renames {
  const touchesTests = change.files.some(
    ({ role, path, before }) => role === "test" || holdsTests(path, change.textOf(before) ?? ""),
  );
  if (!touchesTests) return new Map();
  const [was, is] = [sideOf(change, "before"), sideOf(change, "after")];
  const [lost, gained] = [usesOf(was, is.declared), usesOf(is, was.declared)];
  const pairs = [...lost].flatMap(([from, old]) =>
    [...gained].map(([to, now]) => ({ from, to, shared: [...old].filter((use) => now.has(use)).length })),
  );
  const [renames, taken] = [new Map<string, string>(), new Set<string>()];
  for (const { from, to } of pairs.filter(({ shared }) => shared > 0).sort((a, b) => b.shared - a.shared)) {
    if (renames.has(from) || taken.has(to)) continue;
    renames.set(from, to);
    taken.add(to);
  }
  return renames;
}

/**
 * The base's text with the new private names. Its assertions are unchanged, so a wrong guess hides nothing.
 */
export function followRenames({ text, edited, to: path }: Original, renames: Renames): string {
  if (renames.size === 0 || !declarationIn(path)) return text;
  const code = codeOf(path, text);
  const [inUse, keptLines] = [new Set(code.match(/\w+/g)), new Set(edited.match(/.+/g))];
  const rename = (name: string, at: number): string => {
    const successor = renames.get(name);
    if (!successor || inUse.has(successor)) return name;
    const lead = text.slice(Math.max(0, at - 300), at);
    // Keep a Rust test's own name, since results are matched by name.
    if (/test\]\s*(?:async )?fn $/.test(lead)) return name;
    const isCode = code.startsWith(name, at) || NAMES_IN_STRINGS.test(lead) || IN_DOCTEST.test(lead);
    return isCode ? successor : name;
  };
  return text.replace(/.+/g, (line, start: number) =>
    keptLines.has(line) ? line : line.replace(/\w+/g, (name, at: number) => rename(name, start + at)),
  );
}

/** The changed code before or after the change, and the private names that its source declares. */
interface Side {
  texts: readonly string[];
  declared: ReadonlySet<string>;
}

function sideOf({ files, textOf }: Change, side: "before" | "after"): Side {
  const [texts, declared] = [[] as string[], new Set<string>()];
  for (const { path, role, [side]: file } of files) {
    const [declaration, text] = [declarationIn(path), textOf(file)];
    if (!declaration || !text) continue;
    texts.push(text);
    const code = role === "source" ? codeOf(path, graftTests(path, "", text)) : "";
    for (const name of code.match(declaration) ?? []) declared.add(name);
  }
  return { texts, declared };
}

/** For each name that only this side declares, its contexts: the two tokens before and after each use. */
function usesOf({ declared, texts }: Side, shared: ReadonlySet<string>): Map<string, Set<string>> {
  const uses = new Map(
    [...declared].filter((name) => !shared.has(name)).map((name) => [name, new Set<string>()]),
  );
  for (const text of uses.size > 0 ? texts : []) {
    const tokens = text.match(TOKEN) ?? [];
    const masked = tokens.map((token) => (uses.has(token) ? "" : token));
    for (const [at, token] of tokens.entries())
      uses.get(token)?.add(masked.slice(Math.max(0, at - 2), at + 3).join(" "));
  }
  return uses;
}

function declarationIn(path: string): RegExp | undefined {
  return PRIVATE_NAMES.find(({ files }) => files.test(path))?.declaration;
}
