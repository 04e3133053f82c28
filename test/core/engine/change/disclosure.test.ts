import { expect, test } from "vitest";
import { withDisclosures, withoutOffer } from "../../../../src/core/engine/change/disclosure.ts";

const FIX = { en: "Mend it.", zh: "请修复。" };

function fixOfferingFiles(count) {
  const findings = Array.from({ length: count }, (_, index) => ({ disclose: [`src/${index}.js`] }));
  return withDisclosures({ code: "original_test_fails", next: FIX, findings }).next;
}

test("a fix ends with the command that discloses its files", () => {
  expect(fixOfferingFiles(2).en).toBe(
    'Mend it. If the task calls for this, say so:\nnodcheck disclose src/0.js src/1.js --because "…"',
  );
});

test("too many files for one command are offered in parts", () => {
  expect(fixOfferingFiles(60).en).toMatch(/say so\. These are 50 of 60 files.*:\n.* src\/49\.js --because/);
});

test.for([2, 60])("an offer of %i files can be taken off the fix again", (count) => {
  const { en, zh } = fixOfferingFiles(count);
  expect({ en: withoutOffer(en, "en"), zh: withoutOffer(zh, "zh") }).toEqual(FIX);
});
