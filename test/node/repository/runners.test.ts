import { spawnSync } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { describe, expect, test } from "vitest";
import { installRunner, lacks } from "../../support/runners.ts";
import { listed, makeProject } from "./project.ts";
import { SAMPLES, type Sample } from "./samples.ts";

async function projectOf({ runner, files }: Sample) {
  const project = await makeProject(files);
  if (runner === "vitest" || runner === "jest" || runner === "mocha") installRunner(project.root, runner);
  return project;
}

/** Without colours, times and thread ids, and in any order, since runners take files as they come. */
const steady = (output: string) =>
  stripVTControlCharacters(output)
    .replace(/[\d.:]+ ?(?:ms|s\b)|\(\d+\)|duration_ms .*|Start at.*|.*Compiling.*\n/g, "")
    .replace(/\(\)| +$/gm, "")
    .replace(/ +$/gm, "")
    .split("\n")
    .sort();

const STOPS_AT_FAILURE = { jest: "--bail", mocha: "--bail", vitest: "--bail=1" };

describe.for(SAMPLES)("$runner", (sample) => {
  const { runner, line, source, testFile, names, other, failure, doubleLine, broken } = sample;
  const [passed, failed, skipped] = names;
  const inFile = [`${passed}: passed`, `${failed}: failed`, `${skipped}: skipped`].map(
    (end) => `${testFile}: ${end}`,
  );
  const all = [...inFile, `${other[0]}: ${other[1]}: passed`].sort();
  const check = test.skipIf(lacks(runner));

  check("names each test in the work tree, and changes neither output nor exit code", async () => {
    const { root, here } = await projectOf(sample);
    const run = await here(line);
    expect(listed(run)).toEqual(all);
    expect(run.errors).toEqual([]);
    expect(run.tests.find(({ status }) => status === "failed")).toMatchObject({
      message: expect.stringMatching(failure.message),
      line: failure.line,
    });
    const plain = spawnSync(`exec 2>&1; ${line}`, { cwd: root, shell: true, encoding: "utf8" });
    expect(run.exitCode).toBe(plain.status);
    expect(steady(run.output)).toEqual(steady(plain.stdout));
  });

  check("gives the same names in a copy, and shows that it ran the copy", async () => {
    const { write, copy } = await projectOf(sample);
    write({ [source]: "broken in the work tree (" });
    const run = await copy(line, { proveIsolation: true });
    expect(listed(run)).toEqual(all);
    expect(run.notIsolated).toBeUndefined();
  });

  test.skipIf(lacks(runner) || !STOPS_AT_FAILURE[runner])("goes on after a failure in a copy", async () => {
    const { copy } = await projectOf(sample);
    expect(listed(await copy(`${line} -- ${STOPS_AT_FAILURE[runner]}`))).toEqual(all);
  });

  check("says which file didn't load or build", async () => {
    const { write, copy } = await projectOf(sample);
    write({ [testFile]: `${sample.files[testFile]}\n)(` });
    const run = await copy(line, { tree: "now" });
    expect(run.errors).toMatchObject([
      { kind: broken, file: testFile, message: expect.stringMatching(/\w/) },
    ]);
  });

  test.skipIf(lacks(runner) || !doubleLine)(
    "runs one test, and says which lines it ran beyond loading",
    async () => {
      const { copy } = await projectOf(sample);
      const run = await copy(line, { select: { files: [testFile], name: passed }, traceLines: [source] });
      expect(listed(run)).toEqual([`${testFile}: ${passed}: passed`]);
      expect(run).toMatchObject({ exitCode: 0, isNarrowed: true });
      expect(run.linesRun?.[source]).toContain(doubleLine);
      expect(Math.max(...(run.linesRun?.[source] ?? []))).toBeLessThanOrEqual(3);
    },
  );
});

const LOADS_AGAIN = {
  "node-test": 'await import("../sums.js?again")',
  vitest: '((await import("vitest")).vi.resetModules(), await import("../sums.js"))',
  jest: '(jest.resetModules(), require("../sums.js"))',
  mocha: '(delete require.cache[require.resolve("../sums.js")], require("../sums.js"))',
};

describe.for(SAMPLES.filter(({ runner }) => runner in LOADS_AGAIN))(
  "a load inside a test of $runner",
  (sample) => {
    const { runner, line, source, testFile, files, doubleLine } = sample;
    const load = LOADS_AGAIN[runner];
    const header = files[testFile].split("\n")[0];
    test.skipIf(lacks(runner)).for([
      ["runs no line, if it is the first", header.replace(/\w+ \{ double, half \}[^;]+;/, ""), load, []],
      ["or a second", header, load, []],
      ["hides no call", header, `(${load}).double(2)`, [doubleLine]],
    ])("%s", async ([, imports, body, lines]) => {
      const { write, copy } = await projectOf(sample);
      write({ [testFile]: `${imports}\nit("loads", async () => { ${body}; });\n` });
      const select = { files: [testFile], name: "loads" };
      const run = await copy(line, { tree: "now", select, traceLines: [source] });
      expect(run.linesRun?.[source].filter((number) => number > 1)).toEqual(lines);
    });
  },
);

test.skipIf(lacks("go"))(
  "Go says which lines ran, though the command writes a profile of its own",
  async () => {
    const sample = SAMPLES.find(({ runner }) => runner === "go");
    const { copy } = await projectOf(sample);
    const run = await copy("go test -coverprofile=cover.out ./...", {
      select: { files: [sample.testFile], name: "TestDoubles" },
      traceLines: [sample.source],
    });
    expect(run.linesRun?.[sample.source]).toContain(sample.doubleLine);
  },
);

test.skipIf(lacks("mocha"))("a Mocha from before `titlePath` gives the same names", async () => {
  const sample = SAMPLES.find(({ runner }) => runner === "mocha");
  const { write, here } = await projectOf(sample);
  const names = listed(await here(sample.line));
  write({
    "old.cjs":
      'delete require("mocha").Runnable.prototype.titlePath;\nrequire("mocha").Runnable.prototype.fullTitle = () => "";',
  });
  expect(listed(await here(`${sample.line} -- --require ./old.cjs`))).toEqual(names);
});

test.skipIf(lacks("mocha"))("Mocha's failure to load gives its cause, whatever else is printed", async () => {
  const sample = SAMPLES.find(({ runner }) => runner === "mocha");
  const { write, here } = await projectOf(sample);
  write({ [sample.testFile]: 'throw new TypeError("no such export");' });
  const { errors } = await here(`${sample.line}; echo 198 passing`);
  expect(errors).toMatchObject([{ kind: "load", message: "TypeError: no such export" }]);
});
