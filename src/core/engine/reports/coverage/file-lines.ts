import type { Budget } from "../../budget.ts";
import type { CoveredFile } from "./coverage.ts";

/** Set above the CPU cost, so that the budget also bounds the memory of many small files. */
const FILE_COST = 3_000;

/** One file's lines. A line that is listed again counts once, and is covered if any listing says so. */
export class FileLines implements CoveredFile {
  readonly path: string;
  covered = 0;
  readonly #hits = new Map<number, boolean>();

  constructor(path: string, budget: Budget) {
    budget.spend(FILE_COST);
    this.path = path;
  }

  get total(): number {
    return this.#hits.size;
  }

  add(line: number, hits: number): void {
    if (this.#hits.get(line)) return;
    this.#hits.set(line, hits > 0);
    if (hits > 0) this.covered++;
  }

  isCovered(line: number): boolean | undefined {
    return this.#hits.get(line);
  }
}
