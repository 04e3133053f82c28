// Notes on proofs that meet the rules, and that a person may still doubt.
import type { Tie } from "../../../core/engine/change/facts/ties.ts";
import { isProof, proofStrengthOf } from "../../../core/engine/change/proof.ts";
import { type Text, text } from "../../../core/lib/text.ts";
import type { Project } from "../../repository/replay/project.ts";
import { rolesIn } from "../../repository/replay/roles.ts";
import { listing } from "../change/notes/listing.ts";

const NO_SOURCE = text(
  "The change edits no source, so the tests can show only its text or data for",
  "此改动没有修改任何源码，因此对以下标准，测试只能体现文字或数据的变化",
);
const ONE_TEST = text(
  "Proved by the same single test as another criterion",
  "与另一条标准由同一个测试单独证明",
);

/** `ties` is by the criteria's ids. */
export function notesOnProofs(ties: Readonly<Record<string, Tie>>, { files, paths }: Project): Text[] {
  const proofs = Object.entries(ties).flatMap(([id, { tests }]) => {
    const proving = tests.filter((test) => isProof(proofStrengthOf(test, true)));
    return proving.length > 0 ? { id, tests: proving.map(({ file, name }) => `${file}\0${name}`) } : [];
  });
  const idsByTest = new Map<string, string[]>();
  for (const { id, tests } of proofs.filter(({ tests }) => tests.length === 1))
    idsByTest.set(`${tests[0]}`, [...(idsByTest.get(`${tests[0]}`) ?? []), id]);
  const roleOf = rolesIn({ paths });
  const editsSource = files.some(({ path }) => roleOf(path) === "source");
  return [
    ...listing(NO_SOURCE, editsSource ? [] : proofs.map(({ id }) => id)),
    ...listing(ONE_TEST, [...idsByTest.values()].filter((ids) => ids.length > 1).flat()),
  ];
}
