// A signed claim is all that a record keeps of the replay, so its readers look for these words in it.
import { LANGS, type Text, text } from "../lib/text.ts";

export const NEW_NOT_RUN = text("of the change's new tests or test files", "此改动新增的测试或测试文件");
export const OLD_SKIPPED = text("of them now skipped or left out", "个现在被跳过或排除");
export const NEW_FAILING = text("of the tests that the change adds failed", "个新测试失败");
export const EDITED_FAILING = text("of them fail as they are now", "个按现在的写法会失败");

export function unrunTestsIn(claim: string): Record<"newNotRun" | "newFailing" | "oldSkipped", boolean> {
  const says = (words: Text): boolean => LANGS.some((lang) => claim.includes(words[lang]));
  return {
    newNotRun: says(NEW_NOT_RUN),
    newFailing: says(NEW_FAILING) || says(EDITED_FAILING),
    oldSkipped: says(OLD_SKIPPED),
  };
}
