import type { NamedTest } from "./citations.ts";

/** The ways in which runners join a test's name to its suite's, its class's or its file's. */
const JOINER = / > | › |::|\//;
const PARAMETERS = /\[.*\]$/s;
/** Only the last parts of a deeply nested name are indexed, besides the whole name. */
const MOST_PARTS = 8;

/** Finds tests by any consecutive parts of their full name: "Auth > resets" finds `api::Auth::resets`. */
export class TestNames<Test extends NamedTest> {
  readonly #byName = new Map<string, Test[]>();

  /** Only the `wanted` names are indexed, since each test can be named in many ways. */
  constructor(tests: readonly Test[], wanted: readonly string[]) {
    for (const name of wanted) this.#byName.set(keyOf(name), []);
    if (wanted.length === 0) return;
    for (const test of tests) for (const key of keysOf(test)) this.#byName.get(key)?.push(test);
  }

  find(name: string): Test[] {
    return this.#byName.get(keyOf(name)) ?? [];
  }
}

function keysOf({ name, file }: NamedTest): Set<string> {
  const keys = new Set([keyOf(name)]);
  for (const variant of new Set([name, name.replace(PARAMETERS, "")])) {
    const parts = partsOf(variant).slice(-MOST_PARTS);
    const own = parts.map(keyOf);
    for (const start of own.keys()) {
      for (let end = start + 1; end <= own.length; end++) keys.add(own.slice(start, end).join(" "));
      if (file) keys.add(`${keyOf(file)} ${own.slice(start).join(" ")}`);
    }
  }
  return keys;
}

/** Dots also separate the parts of a name that has no spaces, such as `tests.test_auth.Reset.test_link`. */
function partsOf(name: string): string[] {
  return name.split(JOINER).flatMap((part) => (/\s|\[/.test(part) ? part : part.split(".")));
}

function keyOf(name: string): string {
  return name.replace(/[\s>›:/.#]+/g, " ").trim();
}
