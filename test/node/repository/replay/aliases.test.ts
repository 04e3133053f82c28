import { expect, test } from "vitest";
import { aliasesGained } from "../../../../src/node/repository/replay/aliases.ts";
import { newCheckedProject } from "./play.ts";

const config = (more = "", include = "*.{js,ts}") =>
  `export default {\n  // Ours.\n  test: { include: ["${include}"] },\n  ${more}\n};\n`;
const aliased = (entries) => config(`resolve: { alias: { ${entries} } },`);

test.for([
  [config(), `import path from "node:path";\n${aliased('"@": path.resolve(__dirname, "./src")')}`, "@"],
  [aliased('a: "/a"'), aliased('a: "/a", "~lib": fileURLToPath(new URL("./lib", import.meta.url)),'), "~lib"],
  [
    '{"compilerOptions": {"strict": true}}',
    '{"compilerOptions": {"strict": true, "paths": {"@/*": ["./src/*"]}}}',
    "@",
  ],
])("an alias is all that is new: %#", ([was, is, name]) => {
  expect([...aliasesGained(was, is).keys()]).toEqual([name]);
});

test.for([
  ["leads elsewhere", aliased('a: "/b", "@": "/src"')],
  ["leads to the tests", aliased('a: "/a", "@": "./test"')],
  ["runs code", aliased('a: "/a", "@": (process.argv.push("-t"), "/src")')],
  ["comes with another pattern", aliased('a: "/a", "@": "/src"').replace("js,ts", "jsts")],
  ["comes with a line made a comment", aliased('a: "/a", "@": "/src"').replace("Ours.\n", "Ours.")],
])("an alias that %s is an edit like any other", ([, is]) => {
  expect(aliasesGained(aliased('a: "/a"'), is).size).toBe(0);
});

test("a new alias stays in the replay, unless the base imports its name or it leads past the package of that name", async () => {
  const tsconfig = (paths) => JSON.stringify({ compilerOptions: { paths } });
  const project = await newCheckedProject({
    "nodcheck.json": {
      criteria: ["the original checks still pass"],
      run: { test: "! grep -q new src/a.ts || grep -q src tsconfig.json" },
    },
    "tsconfig.json": tsconfig({}),
    "src/a.ts": 'import "old/b";',
  });
  project.change({ "src/a.ts": 'import "new/b";', "tsconfig.json": tsconfig({ "new/*": ["./src/*"] }) });
  expect((await project.check()).status).toBe(0);
  project.change({ "tsconfig.json": tsconfig({ "old/*": ["./src/*"] }) });
  expect((await project.check()).status).toBe(1);

  project.change({
    "new/package.json": { name: "new" },
    "tsconfig.json": tsconfig({ "new/*": ["./new/src/*"] }),
  });
  expect((await project.check()).status).toBe(0);
  project.change({ "tsconfig.json": tsconfig({ "new/*": ["./src/*"] }) });
  expect((await project.check()).status).toBe(1);
});

test.for([
  ["tsc -b", { references: [{ path: "a" }, { path: "new" }] }, 0],
  ["tsc -b", { references: [{ path: "new" }] }, 1],
  ["tsc -b", { references: [{ path: "a" }, { path: "new" }], exclude: ["src"] }, 1],
  ["tsc", { references: [{ path: "a" }, { path: "new" }] }, 1],
])(
  "under %s, the replay of a tsconfig.json that becomes %j ends in %i",
  async ([build, tsconfig, status]) => {
    const run = { test: `: ${build}; ! grep -q new src/a.ts || grep -q new tsconfig.json` };
    const project = await newCheckedProject({
      "nodcheck.json": { criteria: ["the original checks still pass"], run },
      "tsconfig.json": { references: [{ path: "a" }] },
      "src/a.ts": "",
    });
    project.change({ "src/a.ts": 'import "new";', "tsconfig.json": tsconfig });
    expect((await project.check()).status).toBe(status);
  },
);
