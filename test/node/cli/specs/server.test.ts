import { expect, test } from "vitest";
import { useService } from "../../../support/service.ts";
import { FILES, NEW_CODE, newSpecProject, RESETS, SPEC_PATH, specOf, testsOf } from "./project.ts";

const service = useService();
const SPEC = specOf("Users can reset their password", "Tests pass", "Show running balance", "It looks right");

test("a server gives the same verdict, signs no test's name, and its record verifies against the spec", async () => {
  const { change, check, run, json, read } = newSpecProject({ ...FILES, [SPEC_PATH]: SPEC });
  const tests = testsOf({ "FR-001 mails a secret": RESETS, "FR-003": RESETS });
  change({ "auth.js": NEW_CODE, "test/new.test.js": tests });
  await run(["bind", SPEC_PATH, "FR-004", "--manual", "by eye"]);
  const { status, marks } = await check("--server", service.url, "--record", "../record.json");
  expect({ status, marks }).toEqual({
    status: 3,
    marks: { "FR-001": "met", "FR-002": "met", "FR-003": "met", "FR-004": "new_binding, person" },
  });
  expect(read("../record.json")).toMatch(/one fails without the change/);
  expect(read("../record.json")).not.toMatch(/secret|by eye|FR-001/);

  const verify = () =>
    json([
      "verify",
      "../record.json",
      "--jwks",
      `${service.url}/.well-known/jwks.json`,
      "--criteria",
      SPEC_PATH,
    ]);
  const verified = await verify();
  expect(verified.status).toBe(3);
  expect(verified.checks[1].notes).toContain("Claim 1 is of FR-001  Users can reset their password");
  expect(verified.checks[1].notes.join()).toContain("Claim 4 is of FR-004");
  change({ [SPEC_PATH]: SPEC.replace("their password", "any password") });
  expect(await verify()).toMatchObject({ status: 1, reason: "criteria_mismatch" });
});

test("a record says that it used bindings that git ignores", async () => {
  const { change, run, json } = newSpecProject({
    ...FILES,
    [SPEC_PATH]: specOf("Users can reset their password"),
  });
  change({ "auth.js": NEW_CODE, "test/new.test.js": testsOf({ "mails a secret": RESETS }) });
  await run(["bind", SPEC_PATH, "FR-001", "mails a secret"]);
  const sourceOf = async () =>
    (await json(["check", "--base", "main", "--server", service.url])).record.payload.source;
  expect(await sourceOf()).not.toHaveProperty("differing");
  change({ ".git/info/exclude": "nodcheck.bindings.json\n" });
  expect(await sourceOf()).toHaveProperty("differing", 1);
});
