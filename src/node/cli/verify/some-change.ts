import { KINDS } from "../../../core/engine/check.ts";
import type { Payload } from "../../../core/signing/payload.ts";
import { isSelfCompared } from "../../../core/signing/self-compared.ts";
import { type Assurance, fails } from "./assurance.ts";

/** The facts of a change that say as much with no base. Every other one compares with it. */
const OF_THE_TREE: readonly string[] = ["uncommitted", "clean_copy"];

/** Any code meets a claim about the change when it is its own base, so no verdict may rest on one. */
export function someChange({ source, items, verdict, needs_person }: Payload): Assurance[] {
  const isFailed = verdict === "fail" && !needs_person;
  if (isFailed || !source || !isSelfCompared(source)) return [];
  const empty = items.filter(({ kind, met }) => met && comparesWithBase(kind)).map(({ n }) => `#${n}`);
  if (empty.length === 0) return [];
  const why = `No change was judged, so don't rely on ${empty.join(", ")}.`;
  return [fails("base", "base_mismatch", `${why} Ask for a record whose --base is where the work began.`)];
}

/** A record doesn't say what a joined check is made of, and a kind that is unknown here may be of a change too. */
function comparesWithBase(kind: string): boolean {
  const known = KINDS.get(kind);
  return !known || (known.needs ?? []).some((fact) => !OF_THE_TREE.includes(fact));
}
