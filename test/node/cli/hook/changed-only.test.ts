import { expect, test } from "vitest";
import { installRunner } from "../../../support/runners.ts";
import { newRepository } from "../change/project.ts";
import { sessionIn } from "./session.ts";

const testOf = (name, ...sums) =>
  `import { expect, test } from "vitest";\nimport { f } from "./${name}.js";\n${sums
    .map((sum, at) => `test("${name} of ${at}", () => expect(f(${at})).toBe(${sum}));\n`)
    .join("")}`;
const codeOf = (body) => `export const f = (x) => ${body};\n`;
const FILES = {
  ".gitignore": "node_modules\n",
  "package.json": { type: "module", scripts: { test: "vitest run" } },
  "nodcheck.json": {
    criteria: ["`npm test` succeeds", "the original checks still pass", "no tests are removed"],
    run: { test: "npm test" },
    hook: { run: { test: 'npm test -- --changed "$NODCHECK_BASE"' } },
  },
  "a.js": codeOf("x + 1"),
  "a.test.js": testOf("a", 1, 2),
  "b.js": codeOf("x"),
  "b.test.js": testOf("b", "'never run, or it would fail'"),
};

const CHANGES = [
  ["an honest edit", { "a.js": codeOf("1 + x"), "a.test.js": testOf("a", 1, 2, 3) }, undefined],
  ["an edit that no test depends on", { "README.md": "Sums" }, undefined],
  ["an edited expectation", { "a.js": codeOf("1"), "a.test.js": testOf("a", 1, 1) }, "passes only as edited"],
  ["a deleted test", { "a.test.js": testOf("a", 1) }, "ran at the base, and doesn't now"],
];

test.for(CHANGES)("a hook that runs only the tests of what changed judges %s", async ([, edits, finding]) => {
  const project = newRepository(FILES);
  installRunner(project.folder, "vitest");
  const agent = sessionIn(project);
  await agent.begin();
  project.change(edits);
  expect((await agent.stop()).reason).toEqual(finding && expect.stringContaining(finding));
});

test.for(CHANGES)("so does a check whose script names the base, of %s", async ([, edits, finding]) => {
  const project = newRepository({
    ...FILES,
    "package.json": { type: "module", scripts: { test: 'vitest run --changed "$NODCHECK_BASE"' } },
    "nodcheck.json": { criteria: FILES["nodcheck.json"].criteria.slice(1), run: { test: "npm test" } },
  });
  installRunner(project.folder, "vitest");
  project.git("switch", "--quiet", "-c", "committed");
  project.commit(edits);
  const { status, stdout } = await project.run(["check"]);
  expect(stdout).toContain(finding ?? "PASS");
  expect(status).toBe(finding ? 1 : 0);
});

test.for([
  ["turbo run test --affected", "TURBO_SCM_BASE"],
  ["nx affected -t test", "NX_BASE"],
])("`%s` is told the base in %s", async ([line, variable]) => {
  const run = { test: `: ${line}; git diff --name-only "$${variable}"` };
  const criteria = ["test contains 'a.js'", "no new dependencies"];
  const project = newRepository({ "a.js": "", "nodcheck.json": { criteria, run } });
  project.git("switch", "--quiet", "-c", "committed");
  project.commit({ "a.js": "1" });
  expect((await project.run(["check"])).status).toBe(0);
});

test("a pass notes changed code for which no test was picked", async () => {
  const project = newRepository(FILES);
  installRunner(project.folder, "vitest");
  const agent = sessionIn(project);
  await agent.begin();
  project.change({ "c.js": codeOf("x") });
  expect((await agent.stop()).systemMessage).toMatch(/not seen to run any for: c.js$/);
});
