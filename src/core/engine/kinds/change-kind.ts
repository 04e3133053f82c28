import type * as z from "zod";
import type { JsonObject } from "../../lib/json.ts";
import { type Text, text } from "../../lib/text.ts";
import type { Change, Fact, FactName } from "../change/change.ts";
import { withDisclosures } from "../change/disclosure.ts";
import { noBase } from "../change/no-base.ts";
import { couldNotRun, type Finding } from "../finding.ts";
import { defineKind, type Kind, type Scope } from "./kind.ts";

type ChangeWith<Needed extends FactName> = Change & { [Name in Needed]: Fact<Name> };

interface ChangeKind<Schema extends z.ZodObject, Needed extends FactName>
  extends Pick<Kind<Schema>, "metWhen" | "flaw"> {
  schema: z.ZodLazy<Schema>;
  example: Kind<Schema>["example"] & { change: JsonObject };
  /** The fields of `change` that the kind reads. The command line gathers only these for it. */
  needs: readonly Needed[];
  /** Disclosing the files named in the findings hands an unmet check to a person. */
  disclosable?: true;
  judge(check: z.output<Schema>, change: ChangeWith<Needed>, scope: Scope): Finding;
  /** The claim is signed and stored, so it must hold no path or test name from `change`. */
  claim(check: z.output<Schema>, change: Change | undefined, finding: Finding): Text;
}

/**
 * Defines a kind that judges a repository's change. `judge` runs only if there is a base and `needs` were
 * sent.
 */
export function defineChangeKind<Schema extends z.ZodObject, Needed extends FactName>({
  judge,
  claim,
  disclosable,
  ...kind
}: ChangeKind<Schema, Needed>): Kind<Schema> {
  return defineKind({
    ...kind,
    judge(check, scope): Finding {
      const { change } = scope.evidence;
      if (!change || change.no_base) return noBase(change?.no_base);
      const absent = kind.needs.find((name) => change[name] === undefined);
      if (absent) {
        const missing = text(`change.${absent} was not sent`, `未提交 change.${absent}`);
        return couldNotRun({ code: "change_incomplete", missing });
      }
      const finding = judge(check, change as ChangeWith<Needed>, scope);
      return disclosable && finding.outcome !== "met" ? withDisclosures(finding, change.disclosed) : finding;
    },
    claim: (check, { evidence }, finding) => claim(check, evidence.change, finding),
  });
}
