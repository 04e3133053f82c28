const CATEGORIES: ReadonlyMap<string, string> = new Map([
  ["Letter", "L"],
  ["Lowercase_Letter", "Ll"],
  ["Uppercase_Letter", "Lu"],
  ["Mark", "M"],
  ["Number", "N"],
  ["Decimal_Number", "Nd"],
  ["Punctuation", "P"],
  ["Symbol", "S"],
  ["Separator", "Z"],
]);

/** Translates a JSON Schema pattern to RE2: `\u00e9` becomes `\x{00e9}`, and `\p{Letter}` becomes `\p{L}`. */
export function fromJavaScript(source: string): string {
  return source.replace(
    /\\(?:u([\da-fA-F]{4})|u\{([\da-fA-F]+)\}|([pP])\{(?:Script=|sc=)?(\w+)\}|.)/gs,
    (escaped, short?: string, long?: string, sign?: string, name = "") => {
      if (sign) return `\\${sign}{${CATEGORIES.get(name) ?? name}}`;
      return (short ?? long) ? `\\x{${short ?? long}}` : escaped;
    },
  );
}

/** In JSONPath's patterns (RFC 9485) a dot matches neither line end. In RE2 it matches a carriage return. */
export function fromIRegexp(source: string): string {
  return source.replace(/\\.|\[(?:\\.|[^\]\\])*\]?|\./gs, (token) => (token === "." ? "[^\\n\\r]" : token));
}
