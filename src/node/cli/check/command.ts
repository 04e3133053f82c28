import { paintForOutput, print, printable, printJson } from "../../system/terminal.ts";
import { defineCommand } from "../command.ts";
import { DEFAULT_TIMEOUT_SECONDS, langOf } from "./job.ts";
import { exitStatusOf } from "./outcome.ts";
import { runCheck } from "./run-check.ts";
import { showOutcome } from "./show.ts";

const HELP = `Compares acceptance criteria with evidence. With no server it is free, offline and unsigned.

Usage: nodcheck check [FILE] [options]

FILE is nodcheck.json (the default), a Markdown list, a spec, or a part of one, such as
PRD.md#Acceptance. An item that ends "=> manual" is left to a person. A spec's criteria are proved by
tests: \`nodcheck lint FILE\` shows which.

Criteria:
  -c, --criterion SENTENCE  Check this. Repeatable.
  --task ID                 Rehearse a task of the server's here, using no slot.

The change, in a git repository:
  --base REF          Compare with the merge base of REF and HEAD (by default, of the default branch).
                      The criteria are read there too, so that the change can't weaken them.

Evidence:
  --run KEY=COMMAND   Run this, for its exit code and output. Repeatable; they run first, in order.
  --file KEY=PATH     Read this file. Repeatable.
  --output KEY=PATH   Read this file, only if this run's commands wrote it. Repeatable.
  --evidence FILE     Take keys and values from this JSON object.
  --timeout SECONDS   The longest that each command may take (${DEFAULT_TIMEOUT_SECONDS}).

A signed record:
  --server URL        Have this service judge and sign (or NODCHECK_URL). The key is NODCHECK_KEY.
  --record PATH       Save the record.
  --ci                Prove that this CI job sent the evidence, with its identity token.
  --describe          Add the repository's name and the criteria's own words to the public record.
  --private           Leave claims, digests and reasons out of the record.
  --earn              Pay by computing when credit is out.
  --offline           Use no server, even if one is set.

Output:
  --json              Print JSON.
  --junit PATH        Write a JUnit report too.
  --markdown PATH     Write a summary in Markdown too.
  --predicate PATH    Write an in-toto predicate too, for cosign or actions/attest to sign.
  --lang en|zh        The language of the verdict (that of the criteria).
  -h, --help          Print this help.

nodcheck.json may hold: criteria, criteria_file, unproved, evidence, run, files, outputs, roles,
timeout, base, keep, paths, trust_isolation, hook, server, lang, private and pay.

Example:
  nodcheck check -c "tests pass" --run tests="npm test"

Exit status: 0 a pass, 1 a fail, 2 no verdict, 3 all that is unmet needs a person.`;

const OPTIONS = {
  criterion: { type: "string", short: "c", multiple: true },
  base: { type: "string" },
  task: { type: "string" },
  run: { type: "string", multiple: true },
  file: { type: "string", multiple: true },
  output: { type: "string", multiple: true },
  evidence: { type: "string" },
  timeout: { type: "string" },
  server: { type: "string" },
  record: { type: "string" },
  ci: { type: "boolean" },
  describe: { type: "boolean" },
  private: { type: "boolean" },
  earn: { type: "boolean" },
  offline: { type: "boolean" },
  junit: { type: "string" },
  markdown: { type: "string" },
  predicate: { type: "string" },
  lang: { type: "string" },
} as const;

export const checkCommand = defineCommand({
  name: "check",
  help: HELP,
  operands: 1,
  options: OPTIONS,
  async run(options, [source]) {
    const server = options.server ?? (process.env.NODCHECK_URL || undefined);
    const observer = { onProgress: (line: string) => console.error(printable(line)) };
    const { job, outcome } = await runCheck({ ...options, source, server }, options, observer);
    if (options.json) printJson(outcome);
    else print(showOutcome(outcome, langOf(job), paintForOutput()));
    return exitStatusOf(outcome);
  },
});
