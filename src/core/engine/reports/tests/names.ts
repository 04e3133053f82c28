import type { TestCase } from "./tally.ts";

/** The part of a full name before the test's own: "Cart" for "adds" in "Cart adds". */
export function scopeBefore(name: string, full = ""): string {
  return full.endsWith(name) ? full.slice(0, full.length - name.length).trim() : "";
}

/** Splits `Namespace.Class.Method(1.5)` at the last dot before its arguments. */
export function splitName(full: string): Pick<TestCase, "scope" | "name"> {
  const dot = (/^[^\s(]*/.exec(full)?.[0] ?? "").lastIndexOf(".");
  return { scope: full.slice(0, Math.max(0, dot)), name: full.slice(dot + 1) };
}

/** Strips the class from a test's name. xUnit.net includes it, and the other .NET frameworks don't. */
export function inClass(name: string, scope = ""): Pick<TestCase, "scope" | "name"> {
  return { scope, name: name.startsWith(`${scope}.`) ? name.slice(scope.length + 1) : name };
}
