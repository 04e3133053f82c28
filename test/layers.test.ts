import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";

const SHARED = [["engine", "signing"], ["codes"], ["lib"]];

/** In each stack a folder may import only the rows below its own. */
const STACKS = [
  [
    ["worker.ts"],
    ["app.ts"],
    ["http", "mcp", "pages"],
    ["operations"],
    ["account", "heartbeat"],
    ["checks", "tasks", "bounties", "watches"],
    ["pay", "wants", "visits"],
    ["ledger", "records", "moderation"],
    ["agents", "platform"],
    ...SHARED,
  ],
  [["cli"], ["standing", "local"], ...SHARED],
  [["client"], ...SHARED],
];
const RUNS_IN_NODE = ["cli", "standing", "local"];

const folderOf = (path) => relative("src", path).split(sep)[0];

function mayImport(from, to) {
  const rowOf = (stack, folder) => stack.findIndex((row) => row.includes(folder));
  return (
    from === to || STACKS.some((stack) => rowOf(stack, from) >= 0 && rowOf(stack, to) > rowOf(stack, from))
  );
}

const imports = readdirSync("src", { recursive: true })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => join("src", name))
  .flatMap((file) =>
    [
      ...readFileSync(file, "utf8").matchAll(
        /(?:^(?:import|export|\})[^"`\n]*?\bfrom |^import |\bimport\()"([^"]+)"/gm,
      ),
    ].map(([, target]) => ({ file, target })),
  );

test("imports point down the layers", () => {
  const inside = imports.filter(({ target }) => target.startsWith(".") && !target.endsWith("package.json"));
  expect(inside.length).toBeGreaterThan(100);
  expect(
    inside.filter(({ file, target }) => !mayImport(folderOf(file), folderOf(join(dirname(file), target)))),
  ).toEqual([]);
});

test("only code that runs in Node imports its modules", () => {
  // The Worker has `nodejs_compat`, so platform/ may use Buffer.
  const nodeOnly = imports.filter(
    ({ file, target }) =>
      /^(?:node:|miniflare$|puppeteer-core$)/.test(target) &&
      !(target === "node:buffer" && folderOf(file) === "platform"),
  );
  expect(nodeOnly.filter(({ file }) => !RUNS_IN_NODE.includes(folderOf(file)))).toEqual([]);
});

test("transports and operations hold no SQL", () => {
  const writesSql = imports.filter(({ target }) => target.endsWith("/sql.ts"));
  expect(
    writesSql.filter(({ file }) => ["http", "mcp", "pages", "operations"].includes(folderOf(file))),
  ).toEqual([]);
});

test.for([
  ["engine", "platform"],
  ["engine", "signing"],
  ["tasks", "checks"],
  ["cli", "ledger"],
  ["pages", "client"],
  ["unlisted", "lib"],
])("%s may not import %s", ([from, to]) => {
  expect(mayImport(from, to)).toBe(false);
});
