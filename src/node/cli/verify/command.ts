import { isJsonObject, type Json } from "../../../core/lib/json.ts";
import { parseJson } from "../../../core/lib/parse-json.ts";
import { curvePointSchema, type PublicJwk, publicJwk } from "../../../core/signing/keys.ts";
import { Failure } from "../../system/failure.ts";
import { readBytes } from "../../system/files.ts";
import { paintForOutput, print, printJson } from "../../system/terminal.ts";
import { defineCommand, readPairs } from "../command.ts";
import { readDuration } from "../duration.ts";
import { isWebAddress, readServer } from "../service/address.ts";
import { callService, fetchBody } from "../service/call.ts";
import { inspect } from "./inspect.ts";
import { exitStatusOf, showVerification, verificationOf } from "./show.ts";

const JWKS_PATH = "/.well-known/jwks.json";

const HELP = `Checks a signed record on this machine, trusting only the keys that you name.

Usage: nodcheck verify URL|FILE --jwks URL|FILE [options]

Options:
  --jwks URL|FILE  The public keys that you trust (those of NODCHECK_URL). They are never taken
                   from the record's own origin, which the deliverer may control.
  --criteria FILE  Require that these were the criteria. FILE is as for \`nodcheck check\`.
                   Of a record that names its code, a nodcheck.json must also have given the commands.
  --file KEY=PATH  Require that this file was the evidence under KEY. Repeatable.
  --max-age AGE    Require a record no older than this, such as 12h or 7d.
  --commit REF     Require that this commit's code was judged.
  --base REF       Require that the whole change since it left REF was judged, and that it didn't
                   weaken the --criteria. Without this, the sender's choice of base stands.
  --ci             Require that a CI job sent the evidence.
  --repository R   Require this repository: OWNER/NAME on GitHub, or HOST/PATH.
  --workflow PATH  Require that this workflow defines the job, such as .github/workflows/ci.yml.
  --json           Print JSON.
  -h, --help       Print this help.

Example:
  nodcheck verify record.json --jwks jwks.json --criteria PRD.md#Acceptance --max-age 7d

Exit status: 0 a valid record that passed, 1 a fail, an invalid record or one that doesn't show all
that you required, 2 it could not be checked, 3 a valid record that needs a person.`;

export const verifyCommand = defineCommand({
  name: "verify",
  help: HELP,
  operands: 1,
  options: {
    jwks: { type: "string" },
    criteria: { type: "string" },
    file: { type: "string", multiple: true },
    "max-age": { type: "string" },
    commit: { type: "string" },
    base: { type: "string" },
    ci: { type: "boolean" },
    repository: { type: "string" },
    workflow: { type: "string" },
  },
  async run({ jwks, file, "max-age": maxAge, json, ...demands }, [reference]) {
    if (!reference) throw new Failure("Name the record: nodcheck verify URL|FILE --jwks URL|FILE.");
    if (maxAge !== undefined) readDuration("--max-age", maxAge);
    const files = readPairs("--file KEY=PATH", file);
    const keys = await readKeys(jwks ?? defaultKeys());
    const { record, id } = await readRecord(reference);
    const verification = verificationOf(await inspect(record, keys, { ...demands, id, files, maxAge }));
    if (json) printJson(verification);
    else print(showVerification(verification, paintForOutput()));
    return exitStatusOf(verification);
  },
});

export function defaultKeys(): string {
  if (process.env.NODCHECK_URL) return readServer(process.env.NODCHECK_URL) + JWKS_PATH;
  throw new Failure("Name the keys that you trust, with --jwks URL|FILE or NODCHECK_URL.");
}

/** Keys of other types are ignored, and each `kid` is worked out again rather than believed. */
export async function readKeys(reference: string): Promise<PublicJwk[]> {
  const isOrigin = /^https?:\/\/[^/]+\/?$/i.test(reference);
  const place = isOrigin ? readServer(reference) + JWKS_PATH : reference;
  // A parser's error would quote the file, which an agent may have named in order to read it.
  const keySet = isWebAddress(place) ? await callService(place) : jsonInFile(place);
  const keys = isJsonObject(keySet) ? keySet.keys : undefined;
  if (!Array.isArray(keys)) throw new Failure(`${reference} is not a key set. Use a service's ${JWKS_PATH}.`);
  return Promise.all(keys.flatMap((key) => curvePointSchema.safeParse(key).data ?? []).map(publicJwk));
}

/** Takes a record, or the whole answer that holds one. What arrives but is not JSON is an invalid record. */
export async function readRecord(reference: string): Promise<{ record: Json; id?: string }> {
  const [, url = reference, id] =
    /^(https?:.*\/v1\/record\/(r_\w+))(?:\/verify)?\/?(?:[?#].*)?$/i.exec(reference) ?? [];
  const loaded = (isWebAddress(url) ? await fetchBody(url) : jsonInFile(url)) ?? null;
  const isAnswer = isJsonObject(loaded) && !("payload" in loaded);
  return { record: isAnswer ? (loaded.record ?? null) : loaded, id };
}

function jsonInFile(path: string): Json | undefined {
  const parsed = parseJson(new TextDecoder().decode(readBytes(path)));
  return "value" in parsed ? parsed.value : undefined;
}
