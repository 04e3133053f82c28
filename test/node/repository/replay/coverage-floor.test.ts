import { describe, expect, test } from "vitest";
import { lacks } from "../../../support/runners.ts";
import { newCheckedProject } from "./play.ts";

const FEE = "exports.fee = () => 499;\n";
const TAX = "exports.tax = () => 20;\n";
const testOf = (name) => `test("${name}", () => expect(require("../src/fee.js").${name}()).toBeTruthy());\n`;
const floorOf = (functions) =>
  `module.exports = { rootDir: "..", collectCoverage: true, coverageThreshold: { global: { functions: ${functions} } } };\n`;
const LOCAL_CONFIG = `const { existsSync } = require("node:fs");
module.exports = require(existsSync(".jestrc.js") ? "../.jestrc.js" : "./floor.js");
`;

describe.skipIf(lacks("jest"))("where the old tests leave new code under a floor on coverage", () => {
  test.for([
    ["a new test that covers it passes", { "test/tax.test.js": testOf("tax") }, undefined],
    ["a lower floor fails", { "test/jest.config.js": floorOf(50) }, "original_command_fails"],
    ["so does one in an ignored file", { ".jestrc.js": floorOf(50) }, "original_command_fails"],
  ])("%s", async ([, files, code]) => {
    const project = await newCheckedProject(
      {
        "nodcheck.json": {
          criteria: ["the original checks still pass"],
          run: { test: "npx jest --config test/jest.config.js" },
        },
        ".gitignore": "node_modules\ncoverage\n.jestrc.js\n",
        "package.json": {},
        "src/fee.js": FEE,
        "test/fee.test.js": testOf("fee"),
        "test/jest.config.js": LOCAL_CONFIG,
        "test/floor.js": floorOf(100),
      },
      "jest",
    );
    project.change({ "src/fee.js": FEE + TAX, ...files });

    expect((await project.check()).items[0].code).toBe(code);
  });
});
