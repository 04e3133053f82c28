import type { XmlFormat } from "../../format.ts";
import { type Attributes, readXml } from "../../xml.ts";
import {
  addShare,
  type Coverage,
  type CoveredCount,
  type Figure,
  fromPercent,
  fromShare,
  lowerOf,
  noShare,
  sumShares,
} from "../coverage.ts";
import { FileLines } from "../file-lines.ts";

/** The counts in `condition-coverage="50% (1/2)"`. */
const CONDITIONS = /\((\d{1,9})\/(\d{1,9})\)/;

type Line = [number: number, hits: number, conditions: string];

/** Clover's root is also `coverage`, so `sign` rules out its `clover` attribute and `project` child. */
export const cobertura: XmlFormat<Coverage> = {
  name: "Cobertura XML",
  syntax: "xml",
  sign: /^<coverage(?![\w-])(?![^>]*(?:\sclover=|>\s*<project\b))/,
  read(xml, budget): Coverage | undefined {
    const files: FileLines[] = [];
    /** Within a package, inner classes share their file. */
    const packageFiles = new Map<string, FileLines>();
    const branches = noShare();
    const roots: string[] = [];
    let header: Attributes | undefined;
    let file: FileLines | undefined;
    /**
     * Lines under `<method>`. They count only if the class lists none itself, since Istanbul puts each
     * function's first line there.
     */
    let methodLines: Line[] = [];
    let hasClassLines = false;
    let isInMethod = false;

    function addLine([number, hits, conditions]: Line): void {
      const [, covered, total] = CONDITIONS.exec(conditions) ?? [];
      if (total && file?.isCovered(number) === undefined)
        addShare(branches, { covered: Number(covered), total: Number(total) });
      file?.add(number, hits);
    }

    function open(element: string, attributes: Attributes): void {
      header ??= attributes;
      if (element === "line") {
        const line: Line = [
          Number(attributes.number),
          Number(attributes.hits),
          attributes["condition-coverage"] ?? "",
        ];
        if (!isInMethod) addLine(line);
        else if (line[0] >= 0) methodLines.push(line);
        hasClassLines ||= !isInMethod;
      } else if (element === "method") isInMethod = true;
      else if (element === "package") packageFiles.clear();
      else if (element === "class") {
        const name = attributes.filename ?? attributes.name ?? "";
        file = packageFiles.get(name) ?? new FileLines(name, budget);
        if (!packageFiles.has(name)) files.push(file);
        packageFiles.set(name, file);
      }
    }

    function close(element: string, text?: string): void {
      if (element === "method") isInMethod = false;
      else if (element === "source" && text?.trim()) roots.push(text.trim());
      else if (element === "class") {
        if (!hasClassLines) methodLines.forEach(addLine);
        [methodLines, hasClassLines] = [[], false];
      }
    }

    if (!readXml(xml, { open, close, textElements: ["source"] }, budget) || !header) return undefined;
    const { "line-rate": lineRate, "branch-rate": branchRate } = header;
    const statedBranches = statedShare(header, "branches");
    return {
      line: figureOf(sumShares(files), statedShare(header, "lines"), lineRate, files.length === 0),
      branch: figureOf(branches, statedBranches, branchRate, files.length === 0),
      files,
      roots,
    };
  },
};

function statedShare(header: Attributes, unit: string): CoveredCount | undefined {
  const [covered, total] = [header[`${unit}-covered`], header[`${unit}-valid`]];
  return covered && total ? { covered: Number(covered), total: Number(total) } : undefined;
}

/** The lowest of what is listed, the stated counts and the stated rate, which may have been rounded. */
function figureOf(
  listed: CoveredCount,
  stated: CoveredCount | undefined,
  rate: string | undefined,
  isRateAlone: boolean,
): Figure {
  const counted = fromShare(lowerOf(listed, stated));
  if (!rate) return counted;
  // Moving the decimal point in the text avoids 0.57 * 100 being 56.99999999999999.
  const percent = /e/i.test(rate) ? Number(rate) * 100 : Number(`${rate.replace(",", ".")}e2`);
  if (isRateAlone && !stated) return fromPercent(percent);
  // One unit of the rate's last digit, in percentage points: 1 for "0.57", and 0.01 for "0.5712".
  const rounding = 10 ** (2 - Math.min(4, Math.max(2, rate.length - 2)));
  return "percent" in counted && percent + rounding <= counted.percent ? fromPercent(percent) : counted;
}
