import { expect, test } from "vitest";
import { checkOne } from "../../../support/engine.ts";

const clean = { "src/a.ts": "// MIT\nrun();", "src/logo.png": { $base64: "TUlU/w==" } };
const noisy = { ...clean, "src/b.ts": "console.log(1);" };

test.for([
  ["src/**", "no file in src/** contains 'console.log'"],
  ["src/**/*.{ts,png}", 'No files in src/**/*.{ts,png} contain "console.log".'],
  ["**/*.ts", "**/*.ts does not contain `console.log`"],
  ["*.ts", '"console.log" does not appear in *.ts'],
  ["src/", "src/ 中没有文件包含“console.log”"],
  ["src/**", "`src/**` does not match /console\\.log/"],
  ["src", "every file in src contains 'MIT'"],
])("each file of %s is judged by: %s", async ([key, sentence]) => {
  expect(await checkOne(sentence, { [key]: clean })).toMatchObject({ met: true });
  const { outcome, missing, actual } = await checkOne(sentence, { [key]: noisy });
  expect(outcome).toBe("not_met");
  expect(`${missing} ${actual}`).toContain("src/b.ts");
});

test.for([{}, { status: "ok" }, { "a.ts": "x", "b.ts": 1 }])("%j is no folder", async (value) => {
  const check = { type: "text_contains", path: "src", contains: "TODO", negate: true };
  expect((await checkOne(check, { src: value })).code).toBe("wrong_type");
});

test.for([false, true])("a file that can't be decoded is not searched (negate: %s)", async (negate) => {
  const file = { $base64: btoa('<?xml version="1.0" encoding="ISO-2022-KR"?><a>TODO</a>') };
  const check = { type: "text_contains", path: "src", contains: "TODO", negate };
  const item = await checkOne(check, { src: { "a.xml": file } });
  expect(item).toMatchObject({ outcome: "could_not_run", code: "wrong_type" });
});
