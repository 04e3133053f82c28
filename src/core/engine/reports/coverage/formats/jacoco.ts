import type { XmlFormat } from "../../format.ts";
import { type Attributes, countOf, readXml } from "../../xml.ts";
import {
  addShare,
  type Coverage,
  type CoveredCount,
  fromShare,
  lowerOf,
  noShare,
  sumShares,
} from "../coverage.ts";
import { FileLines } from "../file-lines.ts";

/** Also written by Kover and Pester. Other formats have a `report` root, so `sign` checks its child. */
export const jacoco: XmlFormat<Coverage> = {
  name: "JaCoCo XML",
  syntax: "xml",
  sign: /^<report\s[^>]*>\s*<(?:sessioninfo|group|package|counter)\b/,
  read(xml, budget): Coverage | undefined {
    const files: FileLines[] = [];
    const branches = noShare();
    /** The counters of the whole report, by their type. */
    const stated = new Map<string | undefined, CoveredCount>();
    let folder = "";
    let depth = 0;

    function open(element: string, { name = "", nr, ci, cb, mb, type, covered, missed }: Attributes): void {
      depth++;
      if (element === "line") {
        files.at(-1)?.add(Number(nr), countOf(ci));
        addShare(branches, shareOf(cb, mb));
      } else if (element === "package") folder = name && `${name}/`;
      else if (element === "sourcefile") files.push(new FileLines(`${folder}${name}`, budget));
      else if (element === "counter" && depth === 2) stated.set(type, shareOf(covered, missed));
    }

    if (!readXml(xml, { open, close: () => depth-- }, budget)) return undefined;
    return {
      line: fromShare(lowerOf(sumShares(files), stated.get("LINE"))),
      branch: fromShare(lowerOf(branches, stated.get("BRANCH"))),
      files,
    };
  },
};

function shareOf(covered: string | undefined, missed: string | undefined): CoveredCount {
  return { covered: countOf(covered), total: countOf(covered) + countOf(missed) };
}
