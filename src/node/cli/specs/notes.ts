// Notes on proofs that meet the rules, and that a person may still doubt.
import type { Tie } from "../../../core/engine/change/facts/ties.ts";
import { isProof, proofStrengthOf, sharingOneTest } from "../../../core/engine/change/proof.ts";
import { type Text, text } from "../../../core/lib/text.ts";
import type { Project } from "../../repository/replay/project.ts";
import { rolesIn } from "../../repository/replay/roles.ts";
import { listing } from "../change/notes/listing.ts";

const NO_SOURCE = text(
  "The change edits no source, so the tests can show only its text or data for",
  "此改动没有修改任何源码，因此对以下标准，测试只能体现文字或数据的变化",
);
const ONE_TEST = text(
  "Proved only by a test that proves another criterion too",
  "仅由一个同时证明另一条标准的测试证明",
);

/** `ties` is by the criteria's ids. */
export function notesOnProofs(ties: Readonly<Record<string, Tie>>, { files, paths }: Project): Text[] {
  const proved = Object.entries(ties).flatMap(([id, { tests }]) =>
    tests.some((test) => isProof(proofStrengthOf(test, true))) ? id : [],
  );
  const roleOf = rolesIn({ paths });
  const editsSource = files.some(({ path }) => roleOf(path) === "source");
  return [...listing(NO_SOURCE, editsSource ? [] : proved), ...listing(ONE_TEST, [...sharingOneTest(ties)])];
}
