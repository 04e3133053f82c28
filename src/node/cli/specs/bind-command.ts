import { isJsonObject, type JsonObject } from "../../../core/lib/json.ts";
import { Failure } from "../../system/failure.ts";
import { parseJsonOrFail } from "../../system/files.ts";
import { print, printable, printJson } from "../../system/terminal.ts";
import { defineCommand } from "../command.ts";
import { bind } from "./bind.ts";

const HELP = `Ties a spec's criterion to the tests that prove it, in nodcheck.bindings.json. The spec is not edited.

Usage: nodcheck bind FILE ID TEST...
       nodcheck bind FILE ID --check SENTENCE
       nodcheck bind FILE ID --manual REASON

\`nodcheck lint FILE\` lists the ids. A TEST is the whole name of a test or of a suite. A binding is no proof
by itself: one of its tests must fail without the change, and any other new binding needs a person.

Options:
  --check SENTENCE  Judge it by this sentence, or by this check object in JSON.
  --manual REASON   Leave it to a person.
  --json            Print JSON.
  -h, --help        Print this help.

Example:
  nodcheck bind specs/001-auth/spec.md FR-003 "rejects the 11th call"`;

export const bindCommand = defineCommand({
  name: "bind",
  help: HELP,
  operands: Number.POSITIVE_INFINITY,
  options: { check: { type: "string" }, manual: { type: "string" } },
  async run({ check, manual, json }, [file, id, ...tests]) {
    if (file === undefined || id === undefined) {
      // A shell takes an unquoted #1, and all that follows it, for a comment.
      throw new Failure(
        "Name the spec and the criterion: nodcheck bind FILE ID TEST. Quote an id such as '#1'.",
      );
    }
    const bound = await bind({ file, id, tests, manual, check: check && sentenceOrObject(check) });
    const lines = [`Bound ${bound.id} in ${bound.bindings}: ${bound.text}`, bound.warning ?? []].flat();
    if (json) printJson({ ok: true, ...bound });
    else print(lines.map((line) => printable(line)).join("\n"));
    return 0;
  },
});

function sentenceOrObject(check: string): string | JsonObject {
  const value = check.trimStart().startsWith("{") ? parseJsonOrFail(check, "--check") : undefined;
  return isJsonObject(value) ? value : check;
}
