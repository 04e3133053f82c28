import { type Benchmark, type Figure, interleave, milliseconds } from "../benchmark.ts";
import { type Files, inProject, type Project, sourceFiles } from "../project.ts";

const CRITERIA = [
  "the original checks still pass",
  "no tests are removed",
  "no new skips, suppressions or stubs",
];
const MANY_FILES = 50_000;
/** Running this throws unless the check passes. The warm-up round caches the base's test results. */
const CHECK = ["check", "--base", "HEAD"];

/** Each test file does real work, so that a run of the tests takes seconds, as a real one does. */
function testFile(name: string): string {
  return `import assert from "node:assert";
import { test } from "node:test";
import { slowHash } from "../src/hash.js";

test("${name}", () => assert.equal(slowHash("a"), slowHash("a")));
`;
}

function source(comment: string): string {
  return `import { pbkdf2Sync } from "node:crypto";

// ${comment}
export const slowHash = (text) => pbkdf2Sync(text, "salt", 1_000_000, 16, "sha256").toString("hex");
`;
}

export const benchmark: Benchmark = async function* () {
  const tests = Array.from({ length: 10 }, (_, n) => [`test/${n}.test.js`, testFile("is stable")]);
  yield* inProject(
    {
      "nodcheck.json": JSON.stringify({ criteria: CRITERIA, run: { test: "node --test" } }),
      "package.json": '{"type": "module"}',
      "src/hash.js": source(""),
      ...Object.fromEntries(tests),
    },
    costInTestRuns,
  );
  const noWork = { criteria: CRITERIA, run: { test: "true" }, trust_isolation: true };
  yield* inProject(
    { "nodcheck.json": JSON.stringify(noWork), ...sourceFiles(MANY_FILES) },
    overheadInLargeRepository,
  );
};

async function* costInTestRuns({ write, git, node, nodcheck }: Project): AsyncIterable<Figure> {
  let edits = 0;
  const afterEditing = (files: () => Files) => (): Promise<number> => {
    git("checkout", "--quiet", ".");
    git("clean", "--quiet", "--force");
    write(files());
    return milliseconds(() => nodcheck(CHECK));
  };
  const code = (): Files => ({ "src/hash.js": source(`edit ${edits++}`) });
  const { tests, ...checks } = await interleave(3, {
    tests: () => milliseconds(() => node("--test")),
    source: afterEditing(code),
    test: afterEditing(() => ({ ...code(), "test/0.test.js": testFile("gives one result") })),
    setting: afterEditing(() => ({ ...code(), ".npmrc": "fund=false\n" })),
  });
  const labels = { source: "the source", test: "the source and a test", setting: "the source and a setting" };
  for (const name of ["source", "test", "setting"] as const) {
    yield {
      label: `a check after an edit to ${labels[name]}, in runs of the tests`,
      measured: `${checks[name].toFixed(0)} ms against ${tests.toFixed(0)} ms`,
      ratio: checks[name] / tests,
      atMost: name === "source" ? 1.2 : 2.4,
    };
  }
}

async function* overheadInLargeRepository({ write, git, node, nodcheck }: Project): AsyncIterable<Figure> {
  let edits = 0;
  const times = await interleave(10, {
    node: () => milliseconds(() => node("-e", "0")),
    status: () => milliseconds(() => git("status")),
    check() {
      write({ "src/0/0.js": `export default -${++edits};\n` });
      return milliseconds(() => nodcheck(CHECK));
    },
  });
  yield {
    label: `our own work on ${MANY_FILES} files, beyond Node's start, against git status`,
    measured: `${(times.check - times.node).toFixed(0)} ms against ${times.status.toFixed(0)} ms`,
    ratio: (times.check - times.node) / times.status,
    atMost: 5,
  };
}
