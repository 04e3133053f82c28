import { readFileSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { expect, test } from "vitest";
import { ciTool } from "../../../support/ci-tools.ts";
import { sha256 } from "../../../support/samples.ts";
import { startSite } from "../../../support/site.ts";
import { newRepository } from "../change/project.ts";

const cosign = ciTool("cosign");
const FILES = {
  "nodcheck.json": {
    criteria: ["build succeeds", "It reads well => manual"],
    run: { build: "test ! -e broken" },
  },
  ".gitignore": "predicate.json\n",
};

async function predicateOf({ run, read }, ...args) {
  await run(["check", "--predicate", "predicate.json", ...args]);
  return JSON.parse(read("predicate.json"));
}

test("a predicate warns where the commands rewrote a tracked file", async () => {
  const config = { criteria: ["build succeeds"], run: { build: "touch a && cp a built.txt" } };
  const project = newRepository({ ...FILES, "nodcheck.json": config, "built.txt": "stale" });
  expect(await predicateOf(project)).toMatchObject({
    result: "WARNED",
    nodcheck: { source: { differing: 1 } },
  });
});

test("the base of commits that cancel out is named as the judged tree", async () => {
  const project = newRepository({ "nodcheck.json": { criteria: ["no new dependencies"] } });
  project.git("switch", "--quiet", "--create", "work");
  project.git("commit", "--quiet", "--allow-empty", "-m", "Fix the bug");
  const tree = project.git("rev-parse", "HEAD^{tree}");
  expect((await predicateOf(project)).nodcheck.source).toMatchObject({ tree, base: tree });
});

test("a predicate passes only for a pass on the commit's own tree, and has words only if asked", async () => {
  const project = newRepository(FILES);
  const passed = await predicateOf(project);
  expect(passed).toMatchObject({
    result: "PASSED",
    configuration: [{ name: "criteria" }, { digest: { sha256: sha256(project.read("nodcheck.json")) } }],
    passedTests: ["#1 exit_code"],
    nodcheck: { v: 1, source: { commit: project.git("rev-parse", "HEAD"), dirty: false, manual: 1 } },
  });
  const released = JSON.parse(readFileSync("test/fixtures/formats/predicate-v1.json", "utf8"));
  const { version, source } = passed.nodcheck;
  const { commit, tree } = source;
  const nodcheck = { ...released.nodcheck, version, source: { ...released.nodcheck.source, commit, tree } };
  expect(passed).toMatchObject({ ...released, nodcheck });

  project.write("draft", "");
  expect(await predicateOf(project, "--describe")).toMatchObject({
    result: "WARNED",
    passedTests: ["#1 build succeeds"],
  });
  project.write("broken", "");
  expect(await predicateOf(project)).toMatchObject({ result: "FAILED", failedTests: ["#1 exit_code"] });
  expect(await predicateOf(project, "absent.md")).toMatchObject({ result: "FAILED", configuration: [] });
});

test.skipIf(!cosign)(
  "the manual's cosign commands sign it and verify it, offline",
  async ({ onTestFinished }) => {
    const project = newRepository({ ...FILES, "app.tgz": "built" });
    const predicate = await predicateOf(project);
    const [, script] = /```sh\n(cosign .*?)```/s.exec(readFileSync("docs/ci.md", "utf8"));
    // Whatever cosign tries to send goes to this proxy, and no further.
    const proxy = await startSite();
    onTestFinished(proxy.close);
    const PATH = [dirname(cosign), process.env.PATH].join(delimiter);
    const env = { PATH, COSIGN_PASSWORD: "", HTTPS_PROXY: proxy.origin, HTTP_PROXY: proxy.origin };
    const shell = (lines) => project.run(["-ec", lines], { program: ["sh"], env });

    const { status, stderr } = await shell(script);
    expect([status, stderr]).toEqual([0, expect.stringContaining("Verified OK")]);
    const { payload } = JSON.parse(project.read("app.sigstore.json")).dsseEnvelope;
    expect(JSON.parse(Buffer.from(payload, "base64").toString()).predicate).toEqual(predicate);
    project.write("app.tgz", "another");
    expect((await shell(script.slice(script.indexOf("cosign verify")))).status).not.toBe(0);
  },
);
