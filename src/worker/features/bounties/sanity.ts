import { ERROR_CODES } from "../../../core/codes/catalogue.ts";
import { Refusal } from "../../../core/codes/refusal.ts";
import { toCredits } from "../../../core/lib/credits.ts";
import { cut, inEachLang, joinTexts, type Text, text } from "../../../core/lib/text.ts";
import type { SandboxLanguage } from "../../../core/sandbox-protocol.ts";
import type { Context } from "../../platform/context.ts";
import type { EndedRun } from "../../platform/sandbox/run.ts";
import { BOUNTY_FEE } from "./escrow.ts";
import { runTests } from "./sandbox.ts";

export interface TestSuite {
  language: SandboxLanguage;
  tests: string;
  template?: string;
  reference?: string;
}

const FLAWS = {
  tests_not_loaded: text("The tests could not be loaded.", "测试无法加载。"),
  no_tests: text("The tests hold no test.", "测试代码中没有任何测试。"),
  tests_skipped: text(
    "A test is skipped, so no solution could pass them all.",
    "有测试被跳过，因此没有解答能全部通过。",
  ),
  template_passes: text(
    "The tests pass on the template or on an empty solution, so anyone could take the reward.",
    "测试在模板或空解答上就能通过，任何人都能领走赏金。",
  ),
  reference_fails: text("The tests do not pass on the reference.", "测试在参考解答上未通过。"),
};

const FEE_KEPT = text("Nothing was escrowed, and the fee was kept.", "本次未托管赏金，手续费不退。");

export interface TestsFlaw {
  reason: keyof typeof FLAWS;
  /** It may quote the tests, so it is shown to their author and never stored. */
  detail?: Text;
}

/** Runs the tests on the reference and the template. Returns any flaw that makes them unfit for a bounty. */
export async function findFlaw(context: Context, suite: TestSuite): Promise<TestsFlaw | undefined> {
  const { language, tests, template = "", reference } = suite;
  const runOn = (solution: string): Promise<EndedRun> => runTests(context, { language, tests, solution });
  if (reference !== undefined) {
    const run = await runOn(reference);
    if (!run.passed) return flawInTests(run) ?? { reason: "reference_fails", detail: whatFailed(run) };
  }
  const run = await runOn(template);
  if (run.passed) return { reason: "template_passes" };
  // Tests that passed on the reference are sound, even if they can't be loaded without a solution.
  return reference === undefined ? (flawInTests(run) ?? flawIfNoTestListed(run)) : undefined;
}

export function sanityRefusal({ reason, detail }: TestsFlaw, headers?: Record<string, string>): Refusal {
  return new Refusal("sanity_check_failed", {
    message: joinTexts([FLAWS[reason], FEE_KEPT]),
    next: [...(detail ? [detail] : []), ERROR_CODES.sanity_check_failed.fix],
    fields: { reason, charged: toCredits(BOUNTY_FEE) },
    headers,
    wasCommitted: true,
  });
}

function flawInTests({ broke, tests }: EndedRun): TestsFlaw | undefined {
  if (broke?.reason === "no_tests") return { reason: "no_tests", detail: broke.message };
  if (broke?.reason === "tests_not_loaded") {
    return {
      reason: "tests_not_loaded",
      detail: inEachLang((lang) => broke.authorDetail || broke.message[lang]),
    };
  }
  return tests.some(({ result }) => result === "skipped") ? { reason: "tests_skipped" } : undefined;
}

/** A flaw if the run broke before it listed any test, since the suite may have none. */
function flawIfNoTestListed({ broke, tests }: EndedRun): TestsFlaw | undefined {
  return tests.length === 0 ? { reason: "tests_not_loaded", detail: broke?.message } : undefined;
}

function whatFailed({ broke, tests }: EndedRun): Text {
  const failed = tests.filter(({ result }) => result !== "passed").map(({ name }) => name);
  const names = cut(failed.join(", "), 500);
  return broke?.message ?? text(`These tests failed: ${names}`, `未通过的测试：${names}`);
}
