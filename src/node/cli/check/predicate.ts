import { version } from "../../../../package.json";
import { stringifyJson } from "../../../core/lib/json.ts";
import { criteriaDigest } from "../../../core/signing/format.ts";
import type { CodeSource } from "../../../core/signing/source.ts";
import { CONFIG_NAME } from "../criteria/locate.ts";
import { toSend } from "../criteria/written.ts";
import type { Job } from "./job.ts";
import type { CheckOutcome } from "./outcome.ts";

/**
 * The outcome as an in-toto predicate of the type https://in-toto.io/attestation/test-result/v0.1, with each
 * criterion as a test. It may be published, so it has the criteria's text only with `--describe`.
 */
export function predicateOf(outcome: CheckOutcome, job: Job, source: CodeSource | undefined): string {
  const { ok, verdict, needs_person, items, manual = [], record } = outcome;
  const names = (met: boolean): string[] =>
    items
      .filter((item) => item.met === met)
      .map(({ n, kind, criterion }) => `#${n} ${job.describes && !job.isPrivate ? criterion : kind}`);
  const criteria = criteriaDigest(toSend(job.criteria).map(({ criterion }) => criterion));
  // The attestation's subject is often the commit, and a pass on other files than its own doesn't vouch for it.
  const passed = source?.dirty || source?.sparse || source?.differing ? "WARNED" : "PASSED";
  return document({
    result: ok ? passed : "FAILED",
    configuration: [
      { name: "criteria", digest: { sha256: criteria } },
      ...(source?.config_sha256 ? [{ name: CONFIG_NAME, digest: { sha256: source.config_sha256 } }] : []),
    ],
    url: record?.url,
    passedTests: names(true),
    failedTests: names(false),
    nodcheck: {
      v: 1,
      version,
      verdict,
      needs_person,
      source: source && { ...source, manual: manual.length },
    },
  });
}

export function predicateOfFailure(): string {
  return document({ result: "FAILED", configuration: [], nodcheck: { v: 1, version } });
}

function document(predicate: object): string {
  return `${stringifyJson(predicate, 2)}\n`;
}
