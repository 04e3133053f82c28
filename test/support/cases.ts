import { readFileSync } from "node:fs";
import { expect } from "vitest";

/** Model-labelled samples: a criterion, its evidence, and the right outcome. */
export function loadCases(name) {
  return JSON.parse(readFileSync(new URL(`../fixtures/cases/${name}.json`, import.meta.url), "utf8"));
}

export function expectCase(item, { outcome, kind, code }) {
  if (outcome === "never_met") expect(item.outcome).not.toBe("met");
  else expect(item.outcome).toBe(outcome);
  expect(item.met).toBe(outcome === "met");
  if (kind) expect(item.kind).toBe(kind);
  if (code) expect(item.code).toBe(code);
}
