// Reads one-line JSON events without `JSON.parse`, since `linesOf` cuts the middle out of long lines.

const ESCAPE = /\\(?:u([\da-fA-F]{4})|(.))/g;
const ESCAPED: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/** The first string value under `key`, or as much of it as the line holds. */
export function stringField(event: string, key: string): string | undefined {
  const opening = `"${key}":"`;
  const start = event.indexOf(opening);
  if (start < 0) return undefined;
  const [written = ""] = /^(?:[^"\\]|\\.)*/.exec(event.slice(start + opening.length)) ?? [];
  return written.replace(ESCAPE, (_, code, letter) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPED[letter] ?? letter),
  );
}
