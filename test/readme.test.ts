import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { useService } from "./support/service.ts";

const service = useService();
const readme = readFileSync("README.md", "utf8");
const pages = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .map((name) => join("docs", name));

test("the README's first call is a signed pass, and with a failing log it fails", async () => {
  const command = /^curl [^`]+/m.exec(readme)[0].replace("http://127.0.0.1:8787", service.url);
  const run = async (line) => JSON.parse((await promisify(execFile)("sh", ["-c", line])).stdout);
  const { verdict, record } = await run(command);
  expect([verdict, (await service.get(record.verify_url)).body.valid]).toEqual(["pass", true]);
  expect(await run(command.replace("9 passed", "3 failed, 6 passed"))).toMatchObject({
    verdict: "fail",
    next: [expect.any(String)],
  });
});

test("the README lists every page of the manual", () => {
  expect(pages.filter((page) => !readme.includes(`(${page})`))).toEqual([]);
});

test.for(["README.md", ...pages])("every link in %s leads to a file, and to its heading", (page) => {
  const anchorsOf = (file) =>
    [...readFileSync(file, "utf8").matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const prose = readFileSync(page, "utf8").replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
  const broken = [...prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
