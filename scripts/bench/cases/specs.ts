import { readSpec } from "../../../src/node/specs/read.ts";
import type { Spec } from "../../../src/node/specs/spec.ts";
import { Citations } from "../../../src/node/specs/ties/citations.ts";
import { citedBy } from "../../../src/node/specs/ties/cited.ts";
import { TestNames } from "../../../src/node/specs/ties/test-names.ts";
import { type Benchmark, type Figure, interleave, milliseconds } from "../benchmark.ts";

const ROUNDS = 5;
const SCALE = 10;

export const benchmark: Benchmark = async function* () {
  yield await growth("2,000 criteria against 20,000 tests", (scale) => matching(200 * scale, 2000 * scale));
  yield await growth("a line of a million backticks", (scale) =>
    reading(`# A\n${"`".repeat(100_000 * scale)} \``),
  );
  yield await growth("20,000 headings", (scale) => reading("# A\n\n- tests pass\n\n".repeat(2000 * scale)));
};

/** Ten times the input takes ten times as long at linear cost, and a hundred times at quadratic cost. */
async function growth(label: string, prepare: (scale: number) => () => void): Promise<Figure> {
  const [tenth, whole] = [prepare(1), prepare(SCALE)];
  const { small, large } = await interleave(ROUNDS, {
    small: () => milliseconds(tenth),
    large: () => milliseconds(whole),
  });
  const measured = `${large.toFixed(1)} ms against ${small.toFixed(1)} ms`;
  return { label: `${label}, against a tenth of that`, measured, ratio: large / small, atMost: 2 * SCALE };
}

function reading(content: string): () => void {
  return () => readSpec({ path: "list.md", content, isJson: false, selector: "A" });
}

/** Each criterion is cited by ten tests, and bound to one. */
function matching(criteria: number, count: number): () => void {
  const lines = Array.from({ length: criteria }, (_, at) => `- **FR-${at}**: Readers like page ${at}`);
  const content = `# Feature Specification: Pages\n${lines.join("\n")}`;
  const tests = Array.from({ length: count }, (_, at) => ({
    name: `pages > 001-pages FR-${at % criteria} is liked by reader ${at}`,
    file: `test/pages-${at % 100}.test.js`,
  }));
  const bound = tests.slice(0, criteria).map(({ name }) => name);
  return () => {
    const spec = readSpec({ path: "specs/001-pages/spec.md", content, isJson: false }) as Spec;
    const { named } = citedBy(new Citations([spec]), tests);
    const names = new TestNames(tests, bound);
    const isRight = spec.ids.every((id) => named.get(spec, id).length === count / criteria);
    if (!isRight || !bound.every((name) => names.find(name).length === 1))
      throw new Error("The ties are wrong.");
  };
}
