import type { Break } from "../../core/sandbox-protocol.ts";
import { assert, strict } from "./assert.ts";
import { describeError, type Exports, moduleUrl } from "./modules.ts";
import type { createNodeTest, Node } from "./node-test.ts";
import type { Peer } from "./peer.ts";
import type { Loaded } from "./solution.ts";

/** A `from` counts only after `import` and its names, or a string such as "select * from 'test'" would be rewritten. */
const IMPORT =
  /(\bimport\b(?:(?:[^"'`;/]|\/\/[^\n]*\n|\/\*[^*]*\*+\/)*?\bfrom|\s*\(?)\s*)(["'])([\w:./]+)\2/g;
const MISSING_EXPORT = /module '(.*)' does not provide an export named '(.*)'/;
const SOLUTION = /^\.\/solution(?:\.[cm]?js)?$/;

/** Stands for a name that the solution lacks, so that the tests can be loaded and counted even so. */
function placeholder(): void {}

/** Loads the solution and then the tests. Says why they cannot be run, if they cannot. */
export async function load(
  peer: Peer,
  nodeTest: ReturnType<typeof createNodeTest>,
  job: { tests: string; solution: string },
): Promise<Break | undefined> {
  const loaded = (await peer.ask("load", job.solution)) as Loaded;
  const solution = Object.fromEntries(loaded.names.map((name) => [name, peer.ask("export", name)]));
  const builtins: Record<string, Exports> = {
    test: nodeTest.exports,
    assert: { ...assert, default: assert },
    "assert/strict": { ...strict, default: strict },
    "timers/promises": {
      setTimeout: (ms: number, value: unknown) => new Promise((done) => setTimeout(done, ms, value)),
    },
  };
  const find = (specifier: string): Exports | undefined =>
    SOLUTION.test(specifier) ? solution : builtins[specifier.replace(/^node:/, "")];
  Object.assign(globalThis, {
    nodcheckImport: find,
    require: (specifier: string) => asCommonJs(specifier, find(specifier)),
  });

  const missing: string[] = [];
  for (;;) {
    const { url, solutionUrls } = link(job.tests, find);
    try {
      await import(url);
      await nodeTest.declared();
      return hasTests(nodeTest.tree.root)
        ? solutionsFault(loaded, missing.join(", "))
        : { reason: "no_tests" };
    } catch (error) {
      const detail = describeError(error, url);
      const [, from = "", name = ""] = MISSING_EXPORT.exec(detail) ?? [];
      if (solutionUrls.includes(from) && !missing.includes(name)) {
        missing.push(name);
        solution[name] = placeholder;
      } else if (
        peer.raised.has(error) ||
        (error instanceof TypeError && isForLackOfSolution(detail, missing, loaded))
      ) {
        return solutionsFault(loaded, missing.join(", ")) ?? { reason: "solution_incomplete" };
      } else return { reason: "tests_not_loaded", detail: detail.replace(/blob:[^']+/g, "imported") };
    }
  }
}

/** Whether the tests' top-level code probably failed only because the solution lacks exports that it uses. */
function isForLackOfSolution(detail: string, missing: string[], { names }: Loaded): boolean {
  return (
    !detail.includes("module specifier") && (missing.length > 0 || names.every((name) => name === "default"))
  );
}

function hasTests(node: Node): boolean {
  return !node.isSuite || node.children.some(hasTests);
}

function solutionsFault({ broke }: Loaded, missing: string): Break | undefined {
  if (!broke) return missing ? { reason: "solution_incomplete", detail: missing } : undefined;
  // `broke` comes from the untrusted solution, so only reasons that blame the solution are accepted.
  return {
    reason: broke.reason === "solution_syntax" ? broke.reason : "solution_not_loaded",
    detail: String(broke.detail),
  };
}

/** A Web Worker has no import map, so each known specifier is replaced by the URL of a module made for it. */
function link(
  source: string,
  find: (specifier: string) => Exports | undefined,
): { url: string; solutionUrls: string[] } {
  const solutionUrls: string[] = [];
  const linked = source.replace(IMPORT, (whole, keyword: string, _quote, specifier: string) => {
    const exports = find(specifier);
    if (!exports) return whole;
    const lines = Object.keys(exports)
      .map((name) => JSON.stringify(name))
      .map((name, index) => `const value${index} = all[${name}]; export { value${index} as ${name} };`);
    const url = moduleUrl(`const all = nodcheckImport("${specifier}");${lines.join("")}`);
    if (SOLUTION.test(specifier)) solutionUrls.push(url);
    return `${keyword}"${url}"`;
  });
  return { url: moduleUrl(linked), solutionUrls };
}

function asCommonJs(specifier: string, exports: Exports | undefined): unknown {
  if (!exports) throw new Error(`Cannot find module '${specifier}'`);
  return exports.default ?? exports;
}
