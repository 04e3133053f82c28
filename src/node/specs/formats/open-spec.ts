import { itemsIn } from "../markdown/items.ts";
import { headingSections, plainTitle, type Section } from "../markdown/sections.ts";
import type { ParsedSpec, SpecFormat } from "../spec.ts";
import { slugOf, withSteps } from "../words.ts";

const REQUIREMENT = /^(?:Requirement|需求)\s?[:：]\s*/i;
const SCENARIO = /^(?:Scenario|[场場]景)(?: ?[\d.]+)?\s?[:：]\s*/i;

/** A spec of OpenSpec, or a change's delta to one. */
export const openSpec: SpecFormat = {
  title: "OpenSpec",
  fileName: "spec.md",
  read({ markdown }): ParsedSpec | undefined {
    if (!markdown) return undefined;
    const scenarios = headingSections(markdown).filter((section) => isScenario(section));
    if (!scenarios.some(({ parent }) => parent && REQUIREMENT.test(plainTitle(parent)))) return undefined;
    const items = scenarios
      .filter((scenario) => !isRemoved(scenario))
      .map((scenario) => {
        const text = plainTitle(scenario).replace(SCENARIO, "") || plainTitle(scenario);
        const steps = itemsIn(markdown, scenario).map((step) => step.text);
        const groups = scenario.parent && [plainTitle(scenario.parent).replace(REQUIREMENT, "")];
        return {
          id: slugOf(text),
          text,
          wording: withSteps(text, steps),
          line: scenario.titleAt + 1,
          groups,
        };
      });
    return { items };
  },
};

function isScenario(section: Section): boolean {
  return SCENARIO.test(plainTitle(section));
}

function isRemoved({ title, parent }: Section): boolean {
  return /^REMOVED Requirements?$/i.test(title) || (parent !== undefined && isRemoved(parent));
}
