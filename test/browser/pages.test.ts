import axe from "axe-core";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { findChromium } from "../../src/node/serve/chromium.ts";
import { hasBrowser } from "../support/browser.ts";
import { useIssuer } from "../support/ci-issuer.ts";
import { disclosedRequest, SOURCE } from "../support/provenance.ts";
import { sha256 } from "../support/samples.ts";
import { useService } from "../support/service.ts";
import {
  AS_BROWSER,
  fillService,
  HOSTILE,
  issueLongestRecord,
  issueRecord,
  README,
} from "../worker/transports/pages/support.ts";

const PYTEST_LOG = `============ test session starts ============
platform linux -- Python 3.11.2, pytest-7.2.1
collected 3 items

test_cart.py ...                       [100%]

============= 3 passed in 0.02s =============
`;
const VERIFIED = "Signature verified in your browser.";

describe.skipIf(!hasBrowser)("in a browser", () => {
  const service = useService({ settings: { FREE_CHECKS: "1" } });
  const issuer = useIssuer();
  let browser: Browser;
  let page: Page;
  /** Console errors, policy violations among them, and requests to other sites. */
  let faults = [];
  let filled = {};

  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium() });
    filled = await fillService(service);
  });
  afterAll(() => browser?.close());

  beforeEach(async () => {
    faults = [];
    page = await browser.newPage({ baseURL: service.url, locale: "en" });
    page.setDefaultTimeout(100_000);
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().startsWith(service.url) || faults.push(request.url()));
  });
  afterEach(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });

  const shown = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

  const file = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  const visitor = async () =>
    service.agent({ key: await page.evaluate("localStorage.getItem('nodcheck-key')") });

  async function expectAccessible() {
    await page.evaluate(axe.source);
    for (const [colorScheme, width] of [
      ["light", 1280],
      ["dark", 360],
    ]) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
      const place = `${page.url()} in ${colorScheme}`;
      expect(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        place,
      ).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth"), place).toBe(width);
    }
  }

  test.for([
    ["en", VERIFIED],
    ["zh", "签名已在你的浏览器中验证通过。"],
  ])("the playground's sample gives a record that verifies, in %s", async ([lang, verified]) => {
    await page.goto(`/?lang=${lang}`);
    await shown("#readings", "coverage_min");
    await page.click("#run");
    await page.locator("#result .good").waitFor();
    await expectAccessible();
    await page.click("#result a");
    await shown("#signature", verified);
    expect(await page.locator(".items .observed").count()).toBe(1);
  });

  test("the playground reads as you type, and keeps every digit", async () => {
    await page.goto("/");
    await page.fill("#criteria", `id equals 9007199254740993\n${HOSTILE}`);
    await page.click("#advanced summary");
    await page.fill("#evidence", '{"id": 9007199254740993');
    await shown("#status", "not a valid JSON object");
    await page.fill("#evidence", '{"id": 9007199254740993}');
    await shown("#readings .warn", HOSTILE);
    await page.click("#run");
    await shown("#result .bad", "1 of 2 criteria met");
  });

  test("the playground takes a log and a file, and keeps its advice and the draft", async () => {
    await page.goto("/");
    await shown("#price", "A run costs 1 credit");
    await page.click("#clear");
    const criteria = "all tests pass\nREADME.md mentions Licence";
    await page.fill("#criteria", criteria);
    await page.fill("#entries textarea", PYTEST_LOG);
    await page.setInputFiles("#add-files", file("README.md", README.replaceAll("\n", "\r\n")));
    await shown("#entries", "The file README.md");
    await page.click("#run");
    await shown("#result .bad", "1 of 2 criteria met");
    const advice = await page.textContent("#readings .bad .advice");
    expect(await page.getAttribute("#readings .bad a", "href")).toMatch(/^\/codes\/\w+$/);
    await page.click("#result a");
    await shown("#signature", VERIFIED);
    await page.setInputFiles("#files", file("README.md", README.replaceAll("\n", "\r\n")));
    await shown("#comparison .good", "byte for byte");
    await page.goBack();
    await shown("#readings .bad", "Licence");
    await page.fill("#criteria", `${criteria}s`);
    await shown("#result .idle", "Before your edits");
    await shown("#result .advice", advice);
    await page.click(".language");
    await shown("#readings .idle", "Licences");
    await shown("#entries", "文件 README.md");
  });

  test("an answer that a proxy loses is charged once, however often it is asked for", async () => {
    await page.goto("/");
    const lose = async (route) => {
      await route.fetch();
      await route.fulfill({ status: 502, json: { message: "Bad gateway" } });
    };
    await page.route("**/v1/check", lose, { times: 1 });
    await page.click("#run");
    await shown("#status", "did not answer");
    await page.reload();
    await page.click("#run");
    await shown("#result .good", "Passed");
    const { ledger } = (await (await visitor()).get("/v1/me")).body;
    expect(ledger.filter(({ kind }) => kind === "check")).toHaveLength(1);
    expect(faults.splice(0)).toEqual([expect.stringContaining("502")]);
  });

  test("the playground takes check objects, alone, among sentences or in an array", async () => {
    await page.goto("/");
    await page.click("#advanced summary");
    await page.fill("#evidence", '{"id": 1, "errors": []}');
    const check = (digit) => `{"type": "json_path", "path": "id", "equals": ${digit}007199254740993001}`;
    for (const [digit, typed] of [
      [1, check(1).replaceAll(", ", ",\n")],
      [2, `no errors\n\n${check(2)}`],
      [3, `[${check(3)}]`],
    ]) {
      await page.fill("#criteria", typed);
      await shown("#readings .meta", `equals=${digit}007199254740993001`);
    }
  });

  test("the playground's text can't change while it is being checked", async () => {
    await page.goto("/");
    const held = new Promise((hold) => page.route("**/v1/check", hold));
    await page.click("#run");
    const route = await held;
    expect([await page.isEnabled("#criteria"), await page.isEnabled("#entries textarea")]).toEqual([
      false,
      false,
    ]);
    await route.continue();
    await shown("#result .good", "Passed");
    expect(await page.isEnabled("#criteria")).toBe(true);
  });

  test("out of credit, the playground computes all that it lacks", async () => {
    await page.setExtraHTTPHeaders({
      "X-Test": JSON.stringify({ settings: { CHECK_PRICE: "2", FREE_CHECKS: "0" } }),
    });
    await page.goto("/");
    await page.click("#run");
    await page.getByRole("button", { name: "Earn 2 and run" }).click();
    await shown("#result .good", "Passed");
    await shown("#balance", "Credit left: 0");
    const { ledger } = (await (await visitor()).get("/v1/me")).body;
    expect(ledger.map(({ kind }) => kind)).toContain("compute");
    expect(faults.splice(0)).toEqual([expect.stringContaining("402")]);
  });

  test("a record's page tells its file from another, and uploads neither", async () => {
    await page.goto(filled.record);
    await shown("#signature", VERIFIED);
    page.on(
      "request",
      (request) => request.url().endsWith("/assets/compare.js") || faults.push(request.url()),
    );
    await page.setInputFiles("#files", [file("README.md", README), file("README.md", `${README}\n`)]);
    await shown("#comparison .good", "README.md matches README.md");
    await shown("#comparison .bad", "README.md is not the README.md that was checked");
  });

  test("a log that differs from an unmarked subject is red, and the page says what it can't tell", async () => {
    const body = { criteria: ["all tests pass"], evidence: { tests: PYTEST_LOG } };
    await page.goto((await issueRecord(service, body)).path);
    await shown("#signature", VERIFIED);
    await page.setInputFiles("#files", file("tests.log", `${PYTEST_LOG}more`));
    await shown("#comparison .bad", "which older records don't say");
  });

  test("a record's page confirms criteria and files, and says why it can't compare others", async () => {
    const criteria = [
      "all tests pass",
      "README.md mentions Install",
      "CHANGELOG.md mentions Fixed",
      "config.name equals widget",
    ];
    const [changelog, config] = [`## Fixed\n${README}`, { name: "widget", about: README }];
    const tests = { exit_code: 0, output: PYTEST_LOG };
    const evidence = { tests, "README.md": README, "CHANGELOG.md": changelog, config };
    await page.goto((await issueRecord(service, { criteria, evidence })).path);
    await shown("#signature", VERIFIED);
    const list = criteria.map((criterion) => `- [ ] ${criterion}\r\n`).join("");
    for (const [picker, name, content, tone, words] of [
      ["#criteria-file", "PRD.md", `# Widget\r\nProse.\r\n## Acceptance\r\n${list}`, "good", "from PRD.md"],
      ["#criteria-file", "nodcheck.json", JSON.stringify({ criteria }), "good", "from nodcheck.json"],
      ["#criteria-file", "more.md", `${list}- no errors`, "bad", "No list in more.md"],
      ["#files", "config.json", JSON.stringify(config, null, 2), "good", "as JSON"],
      ["#files", "tests.log", PYTEST_LOG, "warn", "can't be compared: tests is a command's whole result"],
      ["#files", "VERSION", "1.0", "warn", "under 64 bytes"],
      ["#files", "README.md", changelog, "bad", "README.md matches CHANGELOG.md"],
      ["#files", "NEWS.md", changelog, "warn", "nothing was checked under its own name"],
    ]) {
      await page.setInputFiles(picker, file(name, content));
      await shown(`.subjects .${tone}`, words);
    }
  });

  test("a nodcheck.json is green only if it gave the commands too", async () => {
    const criteria = ["all tests pass"];
    const [used, other] = ["echo 9 passed", "pytest"].map((tests) =>
      JSON.stringify({ criteria, run: { tests } }),
    );
    const source = { ...SOURCE, config_sha256: sha256(used) };
    await page.goto((await issueRecord(service, { criteria, evidence: { tests: PYTEST_LOG }, source })).path);
    await shown("#signature", VERIFIED);
    await page.setInputFiles("#criteria-file", file("nodcheck.json", other));
    await shown(".subjects .bad", "the commands are not shown to be");
    await page.setInputFiles("#criteria-file", file("nodcheck.json", used));
    await shown(".subjects .good", "from nodcheck.json");
  });

  test.for([
    ["control characters", { criteria: [{ type: "evidence_present", key: "a\r\n\0\u202E b" }] }],
    ["no claims", { criteria: ["no errors"], private: true }],
  ])("a record with %s verifies", async ([, body]) => {
    await page.goto((await issueRecord(service, body)).path);
    await shown("#signature", VERIFIED);
  });

  test("a CI job's record that needs a person verifies, with all that its sender said", async () => {
    const options = {
      headers: { "X-CI-Token": await issuer.token(service.url) },
      settings: { CI_ISSUERS: issuer.url },
    };
    const request = { ...disclosedRequest(HOSTILE), source: { ...SOURCE, base: SOURCE.commit } };
    const { record } = (await service.post("/v1/check", request, options)).body;
    await page.goto(record.url);
    await shown("#signature", VERIFIED);
    await shown(".facts", "a job of that workflow, at that commit");
    await shown(".facts .reason", "no change was judged");
    await expectAccessible();
  });

  test("a long record verifies on its first page and its last, and a file is compared with all of it", async () => {
    await page.goto((await issueLongestRecord(service)).path);
    await shown("#signature", VERIFIED);
    await page.setInputFiles("#files", {
      name: "file399",
      mimeType: "text/plain",
      buffer: Buffer.from(`${README}399`),
    });
    await shown("#comparison .good", "file399 matches file399");
    await page.locator("main a[href*='?page=']").last().click();
    await page.waitForURL(/page=/);
    await shown("#signature", VERIFIED);
    await shown(".subjects li", "file399");
    await expectAccessible();
  });

  // The server vouches for each of these, so only the browser's own verification can catch them.
  test.for([
    ["a changed verdict", "", ">Failed</span>", ">Passed</span>"],
    ["a changed claim", "", "Install", "Uninstall"],
    ["a declared claim shown as observed", "", ">Declared</span>", ">Observed</span>"],
    ["a claim left out", "", /<li class="marked bad">.*?<\/li>/, ""],
    ["changed data", "?format=json", '"verdict":"fail"', '"verdict":"pass"'],
    ["a forged signature", "?format=json", /"sig":".{8}/, '"sig":"AAAAAAAA'],
  ])("a record's page with %s is invalid", async ([, query, from, to]) => {
    const { text, headers } = await service.get(filled.record + query, AS_BROWSER);
    await page.route(
      ({ pathname, search }) => pathname + search === filled.record + query,
      (route) => route.fulfill({ contentType: headers.get("Content-Type"), body: text.replace(from, to) }),
    );
    await page.goto(filled.record);
    await shown("h1", "Invalid record");
    expect(await page.isDisabled("#files")).toBe(true);
  });

  test("the operator's page asks for the key, then draws the report", async () => {
    await page.goto("/operator");
    for (const [key, place, words] of [
      ["wrong", "#problem", "not this service's"],
      [service.secrets.OPERATOR_KEY, "#report", "The books balance"],
    ]) {
      await page.fill("#key", key);
      await page.press("#key", "Enter");
      await shown(place, words);
    }
    await shown("#report .bars", HOSTILE);
    await expectAccessible();
    expect(page.url()).toBe(`${service.url}/operator`);
    expect(faults.splice(0)).toEqual([expect.stringContaining("401")]);
  });

  test("the operator grants, manages a task, announces and takes down from the page", async () => {
    const agent = service.agent();
    const record = await issueRecord(service, { criteria: ["no errors"] });
    await agent.post("/v1/want", { want: "an unwelcome want" });
    const criteria = [`${service.url}/healthz returns 200`];
    const watch = (await agent.post("/v1/watches", { name: "Unwelcome", criteria })).body;
    const before = await agent.balance();
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto("/operator");
    await page.fill("#key", service.secrets.OPERATOR_KEY);
    await page.press("#key", "Enter");
    const task = {
      title: "Status page",
      description: "Send one.",
      criteria: "{page} returns 200",
      reward: "1",
      slots: "2",
    };
    for (const [title, fields, done] of [
      ["Grant credit", { agent_id: agent.id, amount: "5" }, agent.id],
      ["Add a task", task, "Done: Add the task"],
      ["Announce", { content: "Back at noon" }, "Done: Announce"],
      ["Take something down", { id: `${service.url}${record.path}?lang=zh` }, record.id],
      ["Take something down", { id: `${service.url}/v1/watches/${watch.id}/badge.svg` }, watch.id],
    ]) {
      const form = page.locator("#forms details", { has: page.locator("summary", { hasText: title }) });
      if ((await form.getAttribute("open")) === null) await form.locator("summary").click();
      for (const [name, value] of Object.entries(fields))
        await form.locator(`[name=${name}]`).first().fill(value);
      await form.locator("button").click();
      await shown("#outcome .good", done);
    }
    for (const words of ["Status page", "an unwelcome want", "Back at noon"]) {
      const row = page.locator("#report tr", { hasText: words });
      await row.locator("button").click();
      await row.filter({ hasNotText: "Reopen" }).waitFor({ state: "detached" });
    }
    await expectAccessible();
    expect([await agent.balance(), (await service.get(record.path)).status]).toEqual([before + 5, 410]);
    expect((await service.get("/v1/tasks?status=finished")).body.tasks).toMatchObject([
      { title: "Status page" },
    ]);
  });

  test("every other kind of page is accessible, in light and dark, wide and narrow", async () => {
    const forged = await issueRecord(service, { criteria: ["no errors"] });
    await service.rows("UPDATE records SET sig = '' WHERE id = ?", forged.id);
    const answers = ["", "/url-checks-and-js-rendering", "/earn-credit-by-doing-tasks?lang=zh"];
    const paths = [
      "/tasks",
      "/wants",
      "/codes",
      "/codes/key_missing",
      ...answers.map((rest) => `/answers${rest}`),
    ];
    for (const path of [...paths, ...Object.values(filled), forged.path, "/v1/record/r_0"]) {
      await page.goto(path);
      await expectAccessible();
    }
    expect(faults.splice(0)).toEqual([expect.stringContaining("404")]);
  });
});
