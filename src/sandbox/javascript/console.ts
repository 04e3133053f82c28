import type { Stream } from "../output.ts";

const DEEPEST = 3;

/** Points `console` and `process.stdout` at the run's output. */
export function captureOutput(
  print: (stream: Stream, text: string) => void,
): Record<Stream, { write(text: unknown): boolean }> {
  const logTo =
    (stream: Stream) =>
    (...values: unknown[]) =>
      print(
        stream,
        `${values.map((value) => (typeof value === "string" ? value : show(value, 0))).join(" ")}\n`,
      );
  const writerTo = (stream: Stream): { write(text: unknown): boolean } => ({
    write(text): boolean {
      print(stream, String(text));
      return true;
    },
  });
  // Silence the native console, which would forward every call to the service over the DevTools connection.
  for (const method of Object.keys(console)) Reflect.set(console, method, () => {});
  const [log, error] = [logTo("stdout"), logTo("stderr")];
  Object.assign(console, {
    log,
    info: log,
    debug: log,
    dir: log,
    table: log,
    error,
    warn: error,
    trace: error,
  });
  return { stdout: writerTo("stdout"), stderr: writerTo("stderr") };
}

function show(value: unknown, depth: number): string {
  if (typeof value === "string") return `'${value}'`;
  if (typeof value === "function") return `[Function: ${value.name}]`;
  if (typeof value !== "object" || value === null || value instanceof Error || value instanceof RegExp)
    return String(value);
  if (value instanceof Date) return value.toJSON();
  if (depth === DEEPEST) return "…";
  if (Array.isArray(value) || value instanceof Set || value instanceof Map) {
    return `[ ${[...value].map((item) => show(item, depth + 1)).join(", ")} ]`;
  }
  return `{ ${Object.entries(value)
    .map(([key, item]) => `${key}: ${show(item, depth + 1)}`)
    .join(", ")} }`;
}
