import { type EmbeddedTests, firstGroup, type SourceSpan } from "./embedded-tests.ts";

const OF_MODULE = /((?:^\/\/!.*\r?\n)+)/dm;
/** An item's comment, its attributes, and the start of the item. */
const OF_ITEM =
  /^((?:[ \t]*\/\/\/.*\r?\n)*)(?:[ \t]*#\[.*\r?\n)*[ \t]*(?:pub\S* )?(?:(?:async|const|unsafe) )*((?:fn|struct|enum|trait|mod|type|const|static|macro_rules!) \w+|impl\b[^{\n]*)/dgm;
const FENCED = /(```|~~~)[\s\S]*?\1/g;

export const rustDoctests: EmbeddedTests = {
  files: /\.rs$/,
  find(source): SourceSpan[] {
    const header = OF_MODULE.exec(source);
    const ofModule = { key: "", ...(header ? firstGroup(header) : { start: 0, end: 0 }) };
    let block = "";
    const ofItems = [...source.matchAll(OF_ITEM)].map((match) => {
      const [whole, , item = ""] = match;
      if (!/^\s/.test(whole)) block = item;
      return { key: `${block} ${item}`, ...firstGroup(match) };
    });
    return [ofModule, ...ofItems.filter(({ start }) => start >= ofModule.end)];
  },
  examplesIn: (comment) => comment.match(FENCED) ?? [],
};
