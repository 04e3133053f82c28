import { expect, test } from "vitest";
import { generateSigningJwk, importSigningKey } from "../../../src/core/signing/keys.ts";
import { startService, useService } from "../../support/service.ts";
import { expectNoVerdict, newProject } from "./project.ts";

const service = useService();
const LIST =
  "- [ ] README.md mentions Install\n- [ ] Reads well => manual\n- [ ] there is a logo\n- [ ] there is a note\n";
const FILES = {
  "PRD.md": `# Demo\n\n## Acceptance\n\n${LIST}`,
  "README.md": `\uFEFF# Install\r\n${"Run it. ".repeat(10)}`,
  "logo.png": Buffer.alloc(100, 0xff),
  "note.txt": "short",
};
const EVIDENCE = ["--file", "README.md=README.md", "--file", "logo=logo.png"];

test("a saved record verifies with the server stopped, and each mismatch is named", async () => {
  const own = await startService();
  const { run, json, read, write } = newProject({
    ...FILES,
    "jwks.json": (await own.get("/.well-known/jwks.json")).body,
  });
  const options = ["--file", "note=note.txt", "--server", own.url, "--record", "record.json"];
  const checked = await run(["check", "PRD.md#Acceptance", ...EVIDENCE, ...options]).finally(own.stop);
  expect(checked.status).toBe(0);

  const verify = ["verify", "record.json", "--jwks", "jwks.json"];
  const { status, stdout } = await run([
    ...verify,
    "--criteria",
    "PRD.md#Acceptance",
    ...EVIDENCE,
    "--max-age",
    "7d",
  ]);
  expect(stdout).toMatch(/✓ README\.md .*Install.*\(declared\).*PASS {2}3 of 3/s);
  expect(status).toBe(0);

  const record = JSON.parse(read("record.json"));
  write("same.md", LIST.replaceAll("\n", "\r\n").replaceAll("- [ ]", "*"));
  write("other.md", `${LIST}- [ ] tests pass`);
  write("edited.json", { ...record, payload: { ...record.payload, criteria_total: 9 } });
  write("extended.json", { ...record, payload: { ...record.payload, audited: true } });
  write("forged.json", { ...record, sig: Buffer.alloc(64, 1).toString("base64") });
  write("truncated.json", read("record.json").slice(0, 200));
  write("empty.json", "");
  write("binary.json", FILES["logo.png"]);
  write("marked.json", `\uFEFF${read("record.json")}`);
  write("unsigned.json", { ...record, sig: undefined });
  const { publicJwk } = await importSigningKey(await generateSigningJwk());
  write("stranger.json", { keys: [{ ...publicJwk, kid: record.payload.kid }] });
  expect((await run([...verify, "--criteria", "same.md"])).status).toBe(0);
  write("manual.md", `${LIST}- [ ] It looks right => manual`);
  expect((await run([...verify, "--criteria", "manual.md"])).stdout).toMatch(/except \d left to a person/);
  for (const [args, reason] of [
    [[...verify, "--criteria", "other.md"], "criteria_mismatch"],
    [[...verify, "--file", "logo=README.md"], "file_mismatch"],
    [[...verify, "--file", "note=note.txt"], "no_subject"],
    [[...verify, "--max-age", "0s"], "too_old"],
    [verify.with(1, "edited.json"), "id_mismatch"],
    [verify.with(1, "extended.json"), "id_mismatch"],
    [verify.with(1, "forged.json"), "bad_signature"],
    [verify.with(1, "unsigned.json"), "malformed"],
    [verify.with(1, "truncated.json"), "malformed"],
    [verify.with(1, "empty.json"), "malformed"],
    [verify.with(1, "binary.json"), "malformed"],
    [verify.with(3, "stranger.json"), "unknown_key"],
  ]) {
    expect(await json(args)).toMatchObject({ status: 1, ok: false, reason });
  }
  expect((await run([...verify, "--file", "note=note.txt"])).stdout).toMatch(
    /doesn't say which code.*note\.txt can't be compared: .* under 64 bytes/s,
  );
  expect((await run(verify.with(1, "edited.json"))).stdout).not.toContain("✓");
  expect((await run(verify.with(1, "marked.json"))).status).toBe(0);
  expectNoVerdict(await run(verify.with(1, "absent.json")), /no such file/);
  expectNoVerdict(await run(verify.with(3, "truncated.json")), /not a key set/);
});

test("a record's URL is verified against NODCHECK_URL's keys, never its own origin's", async () => {
  const criteria = [{ type: "url_status", url: `${service.url}/healthz` }, "there is a changelog"];
  const evidence = { changelog: { added: "A long line. ".repeat(9) } };
  const { body } = await service
    .agent()
    .post("/v1/check", { criteria: [...criteria, "It is nice"], evidence });
  const { run } = newProject({
    "answer.json": body,
    "log.json": JSON.stringify(evidence.changelog, null, 2),
  });
  expectNoVerdict(await run(["verify", body.record.url]), /--jwks/);

  const env = { NODCHECK_URL: service.url };
  for (const reference of [body.record.url, body.record.verify_url, "answer.json"]) {
    const { status, stdout } = await run(["verify", reference, "--file", "changelog=log.json"], { env });
    expect(stdout).toMatch(/\(not read\).*✓ The file log\.json is, as JSON/s);
    expect(stdout).toContain(`(observed at ${service.url})`);
    expect(stdout).toContain("FAIL  2 of 3");
    expect(status).toBe(1);
  }
  expectNoVerdict(await run(["verify", `${service.url}/v1/record/r_${"0".repeat(24)}`], { env }), /404/);
  expect((await run(["verify", `${service.url}/llms.txt`], { env })).status).toBe(1);
  expectNoVerdict(await run(["verify", "answer.json", "--jwks", "answer.json"]), /not a key set/);
  expectNoVerdict(await run(["verify", "answer.json", "--max-age", "7"], { env }), /--max-age must be/);
});

test("a file that is no key set is not quoted", async () => {
  const { run } = newProject({ key: "made-up-secret" });
  const { stderr } = await run(["verify", "key", "--jwks", "key"]);
  expect(stderr).toContain("not a key set");
  expect(stderr).not.toContain("made-up");
});
