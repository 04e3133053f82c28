import type { XmlFormat } from "../../format.ts";
import { type Attributes, countOf, readXml } from "../../xml.ts";
import { type Coverage, type CoveredCount, fromShare, lowerOf, sumShares } from "../coverage.ts";
import { FileLines } from "../file-lines.ts";

/** Written by OpenClover, PHPUnit and Istanbul. */
export const clover: XmlFormat<Coverage> = {
  name: "Clover XML",
  syntax: "xml",
  sign: /^<coverage(?![\w-])[^>]*(?:\sclover=|>\s*<project\b)/,
  read(xml, budget): Coverage | undefined {
    const files: FileLines[] = [];
    const ancestors: string[] = [];
    const metrics: Attributes[] = [];

    function open(element: string, attributes: Attributes): void {
      const { name = "", path = name, num, count, type } = attributes;
      // The coverage of the tests themselves is under `testproject`.
      if (ancestors[1] === "project") {
        if (element === "file") files.push(new FileLines(path, budget));
        else if (element === "metrics" && ancestors.length === 2) metrics.push(attributes);
        else if (element === "line" && type !== "method" && count)
          files.at(-1)?.add(Number(num), Number(count));
      }
      ancestors.push(element);
    }

    if (!readXml(xml, { open, close: () => ancestors.pop() }, budget)) return undefined;
    const stated = (unit: string): CoveredCount =>
      sumShares(
        metrics.map((counts) => ({
          covered: countOf(counts[`covered${unit}`]),
          total: countOf(counts[unit]),
        })),
      );
    return {
      line: fromShare(lowerOf(sumShares(files), stated("statements"))),
      branch: fromShare(stated("conditionals")),
      files,
    };
  },
};
