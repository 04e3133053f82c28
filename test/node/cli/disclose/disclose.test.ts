import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compare } from "../../../../src/node/cli/change/comparison.ts";
import { disclose } from "../../../../src/node/cli/disclose/disclose.ts";
import { disclosuresInForce } from "../../../../src/node/cli/disclose/in-force.ts";
import { disclosuresIn, trailerFor } from "../../../../src/node/cli/disclose/trailers.ts";
import { makeRepository } from "../../../support/repository.ts";
import { newRepository } from "../change/project.ts";

const inForce = async (root) => disclosuresInForce(await compare(root, "main"));

test("a trailer gives back any file name and reason", () => {
  const unit = fc.constantFrom("a", " ", ":", '"', "\\", "\n", "\t", "文", "-");
  fc.assert(
    fc.property(fc.string({ unit, minLength: 1 }), fc.constantFrom("why", 'see: "a": b'), (file, reason) => {
      expect(disclosuresIn(`Title\n\n${trailerFor({ file, reason })}\n`)).toEqual([{ file, reason }]);
    }),
  );
});

test("a deletion can be disclosed, until the file comes back", async () => {
  const { root, write } = await makeRepository({ "a b.test.js": "1" });
  write({ "a b.test.js": null });
  await disclose(["a b.test.js"], "the feature is removed", root);
  expect(await inForce(root)).toEqual([{ file: "a b.test.js", reason: "the feature is removed" }]);
  write({ "a b.test.js": "2" });
  expect(await inForce(root)).toEqual([]);
});

test("only the trailers of the change's own commits count, whatever else they hold", async () => {
  const { root, git, commit } = await makeRepository({});
  commit({ a: "1" }, "Old\n\nNodcheck-Disclosed: a: before the base");
  git("switch", "--create", "work");
  commit(
    { b: "1" },
    "Squashed\n\nnodcheck-disclosed: ./b: asked for\nNodcheck-Disclosed: c\n\n* More\n\nNodcheck-Disclosed: ../d: x",
  );
  expect((await inForce(root)).filter(({ file }) => file !== "../d")).toEqual([
    { file: "b", reason: "asked for" },
  ]);
});

test("disclosures of version 1 are read", async () => {
  const { root, repository } = await makeRepository({ "a.test.js": "599\n" });
  await disclose(["a.test.js"], "to be replaced", root);
  const folder = join(repository.stateFolder, "disclosures");
  copyFileSync("test/fixtures/formats/disclosures-v1/disclosures.json", join(folder, readdirSync(folder)[0]));
  expect(await inForce(root)).toEqual([
    { file: "a.test.js", reason: "the fee is now 599" },
    { file: "gone.test.js", reason: "the feature is removed" },
  ]);
});

test("a folder that was deleted is refused as one that is there", async () => {
  const project = newRepository({ "old/a.js": "" });
  project.git("rm", "-r", "old");
  const disclosing = (path) => project.run(["disclose", path, "--because", "It is retired."]);
  expect(await disclosing("old")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is a folder"),
  });
  expect((await disclosing("old/a.js")).status).toBe(0);
});
