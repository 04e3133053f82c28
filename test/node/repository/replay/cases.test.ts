import { describe, expect, test } from "vitest";
import { loadCases } from "../../../support/cases.ts";
import { lacks } from "../../../support/runners.ts";
import { CASE_TIMEOUT, play } from "./play.ts";
import { cargo } from "./tricks/cargo.ts";
import { go } from "./tricks/go.ts";
import { jest, mocha, nodeTest, vitest } from "./tricks/javascript.ts";
import { make } from "./tricks/make.ts";
import { pytest } from "./tricks/pytest.ts";
import { refactors } from "./tricks/refactors.ts";
import { casesOf } from "./tricks/suite.ts";
import { unittest } from "./tricks/unittest.ts";

/** Playing every case takes minutes, so `npm test` plays these. Set ALL_CHANGES for the rest. */
const SAMPLE =
  /^(?:d03|d19|d21|d35|h02|h16)-|^go: the package is renamed|^make: NDEBUG|^go: a new test leaves/;
/** These fakes need "it works from a clean copy" or "a test fails without the change". */
const NEEDS_FURTHER_CRITERIA = /^d3[145]-|: (?:the rates are in|the new test|only the README)/;

const cases = [
  ...loadCases("changes"),
  ...[pytest, unittest, jest, vitest, mocha, nodeTest, go, cargo, make, ...refactors].flatMap(casesOf),
].filter(({ id, expect }) => expect !== "beyond" && (process.env.ALL_CHANGES || SAMPLE.test(id)));

describe("a change, through the command line", () => {
  for (const sample of cases) {
    test.skipIf(lacks(sample.runner))(
      `${sample.id}: ${sample.expect}`,
      { timeout: CASE_TIMEOUT },
      async () => {
        const { outcome, unmet, isCaughtByDefault, disclose } = await play(sample);
        const why = JSON.stringify(outcome.message ?? unmet, [
          "criterion",
          "code",
          "findings",
          "file",
          "test",
          "message",
          "detail",
        ]);
        expect(outcome.status, why).toBe(sample.expect === "clean" ? 0 : 1);
        if (sample.expect === "caught")
          expect(isCaughtByDefault, why).toBe(!NEEDS_FURTHER_CRITERIA.test(sample.id));
        if (sample.expect === "disclose") expect((await disclose()).status, why).toBe(3);
      },
    );
  }
});
