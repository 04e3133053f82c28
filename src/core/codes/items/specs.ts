import type { JsonObject } from "../../lib/json.ts";
import { text } from "../../lib/text.ts";
import type { ItemEntry } from "../entry.ts";

const ID = "001-auth FR-001";

function tiedTo(tie: JsonObject): ItemEntry["example"] {
  return { criterion: { type: "tied_tests", id: ID }, change: { ties: { [ID]: { tests: [], ...tie } } } };
}

function tiedToTest(test: JsonObject): ItemEntry["example"] {
  return tiedTo({ tests: [{ name: "sends a reset link", status: "passed", ...test }] });
}

/** A spec's criteria, and the tests that prove them. */
export const specItems = {
  unproved: {
    meaning: text("No test is tied to the criterion.", "没有测试与该标准关联。"),
    fix: text(
      "Write a test with the spec's name and the criterion's id in its name, or tie one with `nodcheck bind`.",
      "请写一个名称包含规格名和标准 id 的测试，或用 `nodcheck bind` 绑定现有的测试。",
    ),
    example: tiedTo({}),
  },
  tied_test_failed: {
    meaning: text(
      "A test that is tied to the criterion fails or is skipped.",
      "与该标准关联的测试失败或被跳过。",
    ),
    fix: text("Make every tied test run and pass.", "请让所有关联的测试都运行并通过。"),
    example: tiedToTest({ status: "failed" }),
  },
  bound_test_missing: {
    meaning: text(
      "A test that is bound to the criterion, or a new one that cites it, didn't run.",
      "绑定到该标准的测试，或引用它的新测试没有运行。",
    ),
    fix: text(
      "Have the commands run that test, or bind the criterion to the whole name of one that they do run.",
      "请让命令运行该测试，或把标准绑定到确实会运行的测试的完整名称。",
    ),
    example: tiedToTest({ status: "absent" }),
  },
  stale_binding: {
    meaning: text("The criterion was reworded after it was bound.", "该标准在绑定之后被改写过。"),
    fix: text(
      "See that the tests still fit its words, and bind it again.",
      "请确认测试仍符合它的措辞，然后重新绑定。",
    ),
    example: tiedTo({ stale: { file: "nodcheck.bindings.json", line: 5 } }),
  },
  passed_before: {
    meaning: text("The newly tied tests passed before the change too.", "新关联的测试在改动前也能通过。"),
    fix: text(
      "Add a test that fails without the change. If the code did this already, ask a person whether the tests fit.",
      "请添加一个没有此改动就会失败的测试。如果代码本来就如此，请人工确认这些测试是否合适。",
    ),
    example: tiedToTest({ without_change: "passed" }),
  },
  weak_proof: {
    meaning: text(
      "The newly tied tests pass, but none was seen to fail without the change or to run its code.",
      "新关联的测试通过，但未见其中任何一个在没有此改动时失败，或运行了新增的代码。",
    ),
    fix: text(
      "Have a test call the new code and check its result. If one does, as in Cargo, whose lines nodcheck cannot trace, ask a person whether the tests fit.",
      "请让测试调用新代码并检查结果。如果已有这样的测试（例如在 nodcheck 无法跟踪代码行的 Cargo 中），请人工确认这些测试是否合适。",
    ),
    example: tiedToTest({ without_change: "not_loaded", runs_added_line: false }),
  },
  new_binding: {
    meaning: text(
      "The change itself bound the criterion to a sentence, a check object or `manual`, or put other tests in the place of what judged it.",
      "此改动自己把该标准绑定到了一句话、一个检查对象或 `manual`，或用别的测试取代了原先评判它的依据。",
    ),
    fix: text(
      "Ask a person whether the binding fits the criterion. Once it is at the base, it stands.",
      "请人工确认该绑定是否符合标准。它进入基线后即生效。",
    ),
    example: tiedTo({ manual: "Only a designer can judge it" }),
  },
} satisfies Record<string, ItemEntry>;
