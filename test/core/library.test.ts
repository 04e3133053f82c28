import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Miniflare } from "miniflare";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test, vi } from "vitest";
import { check, lint, verify } from "../../src/node/library.ts";
import { findChromium } from "../../src/node/serve/chromium.ts";
import { hasBrowser } from "../support/browser.ts";
import { disclosedRequest } from "../support/provenance.ts";
import { useService } from "../support/service.ts";
import { answer, redirect, startSite } from "../support/site.ts";

const read = (path) => readFileSync(path, "utf8");
const RECORD = JSON.parse(read("test/fixtures/formats/record-v1.json"));
const JWKS = JSON.parse(read("test/fixtures/formats/record-v1.jwks.json"));
const REQUEST = {
  criteria: [
    "all tests pass",
    "至少 3 个边界用例",
    { type: "text_matches", path: "$.version", pattern: "^\\d" },
  ],
  evidence: {
    log: '<testsuite tests="1"><testcase name="adds"/></testsuite>',
    边界用例: [1],
    version: "1.2",
  },
};
const service = useService();

const examples = [
  ...[...read("src/core/library/api.d.ts").matchAll(/@example\n(.*?)\*\//gs)].map(([, source]) =>
    source.replace(/^ \* ?/gm, ""),
  ),
  ...[...read("docs/library.md").matchAll(/```js\n(.*?)```/gs)].map(([, source]) => source),
];

test("what a request says for its record is allowed, and changes nothing", async () => {
  const request = disclosedRequest();
  const { source, description, ...bare } = request;
  expect(await check(request)).toEqual(await check(bare));
});

test("each example, in the types and in the manual, prints what its comment says", () => {
  const folder = mkdtempSync(join(tmpdir(), "nodcheck-library-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(resolve("."), join(folder, "node_modules/nodcheck"));
  cpSync("test/fixtures/formats/record-v1.json", join(folder, "record.json"));
  cpSync("test/fixtures/formats/record-v1.jwks.json", join(folder, "jwks.json"));
  expect(examples).toHaveLength(5);
  for (const input of examples) {
    const printed = execFileSync(process.execPath, ["--input-type=module"], {
      cwd: folder,
      input,
      encoding: "utf8",
    });
    expect(printed.trim()).toBe(/\); \/\/ (.*)/.exec(input)[1]);
  }
});

test("check and lint give the service's answers, and refuse what it refuses", async () => {
  const fromService = async (path, request) =>
    JSON.parse(
      (await service.agent().post(path, request)).text.replaceAll(service.url, "http://127.0.0.1:8787"),
    );
  const { record, billing, ...verdict } = await fromService("/v1/check", REQUEST);
  expect(await check(REQUEST)).toEqual(verdict);
  expect(await lint(REQUEST)).toEqual(await fromService("/v1/lint", REQUEST));
  const malformed = { criteria: [{ type: "count_min", path: "a", mni: 1 }] };
  const { error, message, path, next } = await fromService("/v1/check", malformed);
  await expect(check(malformed)).rejects.toMatchObject({ code: error, message, path, next });
  await expect(lint({ ...REQUEST, evidnce: {} })).rejects.toMatchObject({ code: "invalid_request" });
});

test("a value that JSON would drop is not there", async () => {
  expect((await check({ criteria: ["there must be a log"], evidence: { log: undefined } })).ok).toBe(false);
});

test("nothing is fetched unless it is turned on, and then only past the guard", async () => {
  const absent = { type: "url_contains", url: "https://example.com/", contains: "x", negate: true };
  expect((await check({ criteria: [absent] })).items).toMatchObject([{ outcome: "could_not_run" }]);

  const fetch = vi.fn(async () => Response.redirect("http://127.0.0.1/"));
  expect((await check({ criteria: [absent] }, { fetch })).items).toMatchObject([{ code: "url_forbidden" }]);
  expect(fetch).toHaveBeenCalledTimes(1);

  const site = await startSite({ "/": "Hello" });
  onTestFinished(site.close);
  const criteria = [{ ...absent, url: site.url() }];
  expect((await check({ criteria }, { fetch: true, allowPrivateUrls: true })).ok).toBe(true);
});

test.for([
  ["malformed", null, JWKS],
  ["malformed", { ...RECORD, sig_alg: "none" }, JWKS],
  ["id_mismatch", { ...RECORD, payload: { ...RECORD.payload, added: 1 } }, JWKS],
  ["unknown_key", RECORD, { keys: [{ kty: "RSA" }] }],
  ["bad_signature", { ...RECORD, sig: btoa("x".repeat(64)) }, JWKS],
])("verify finds %s", async ([reason, record, jwks]) => {
  expect(await verify(record, jwks)).toEqual({ valid: false, verdict: null, reason });
});

test("verify tells a record that needs a person from any other fail", async () => {
  const { record } = (await service.agent().post("/v1/check", disclosedRequest())).body;
  const jwks = (await service.agent().get("/.well-known/jwks.json")).body;
  expect(await verify(record, jwks)).toEqual({ valid: true, verdict: "fail", needs_person: true });
  expect(await verify(RECORD, JWKS)).not.toHaveProperty("needs_person");
});

const USE = `const result = [(await check(${JSON.stringify(REQUEST)})).items.map(({ met }) => met),
  (await verify(${JSON.stringify(RECORD)}, ${JSON.stringify(JWKS)})).valid];`;
const RESULT = [[true, false, true], true];

test("the built module runs in workerd, with no Node compatibility", async () => {
  const contents = `import { check, verify } from "./index.js";
    export default { async fetch() { ${USE} return Response.json(result); } };`;
  const modules = [{ path: "dist/library/worker.js", contents }, { path: "dist/library/index.js" }];
  const miniflare = new Miniflare({
    cf: {},
    compatibilityDate: "2026-04-01",
    modules: modules.map((module) => ({ type: "ESModule", ...module })),
  });
  onTestFinished(() => miniflare.dispose());
  expect(await (await miniflare.dispatchFetch("http://worker/")).json()).toEqual(RESULT);
});

test.skipIf(!hasBrowser)(
  "the built module runs in a browser, where a hidden redirect is no verdict",
  async () => {
    const script = answer(200, read("dist/library/index.js"), { "content-type": "text/javascript" });
    const site = await startSite({ "/": "", "/index.js": script, "/moved": redirect("/") });
    const browser = await chromium.launch({ executablePath: findChromium() });
    onTestFinished(() => Promise.all([browser.close(), site.close()]));
    const page = await browser.newPage();
    await page.goto(site.url());
    const isDown = JSON.stringify({
      criteria: [{ type: "url_status", url: site.url("/moved"), negate: true }],
    });
    const seen = await page.evaluate(`import("/index.js").then(async ({ check, verify }) => { ${USE}
    return [result, (await check(${isDown}, { fetch: true, allowPrivateUrls: true })).items[0].outcome]; })`);
    expect(seen).toEqual([RESULT, "could_not_run"]);
  },
);
