import { expandHome, realPath } from "../paths.ts";
import { deletes } from "./deletion.ts";
import type { Effect } from "./effects.ts";
import type { GuardedFiles } from "./guarded-files.ts";
import { programsIn } from "./programs.ts";
import { commandsIn } from "./shell-syntax.ts";
import { spends } from "./spending.ts";
import { tampers } from "./tampering.ts";

const LONGEST_PROOF = 10_000;
/** Words and quoted text only: no operator, redirection, comment, wildcard or expansion. */
const PLAIN_WORDS = /^(?:[^\n\r;&|()<>'"`\\$#*[{]|'[^']*'|"(?:[^"`\\$]|\\.)*"|\\.)*$/;

export function classifyScript(script: string, guarded: GuardedFiles, cwd: string): Effect {
  const variables = new Map(Object.entries({ ...process.env, PWD: cwd, _: "" }));
  const programs = programsIn(script, variables);
  if (tampers(programs, guarded, cwd)) return "guarded";
  if (programs.some(deletes)) return "delete";
  return programs.some(spends) ? "spend" : "shell";
}

/** The arguments of `nodcheck standing proof`, if that is all that the script does. */
export function proofArguments(script: string, cwd: string): string[] | undefined {
  if (script.length > LONGEST_PROOF || !PLAIN_WORDS.test(script.trim())) return undefined;
  const words = commandsIn(script, new Map())[0]?.words ?? [];
  const at = words.indexOf("standing");
  const isProof = at > 0 && words[at + 1] === "proof" && startsNodcheck(words.slice(0, at), cwd);
  return isProof ? words.slice(at + 2) : undefined;
}

/**
 * Accepts only `nodcheck` by name or the running program's path: `./nodcheck` could be the agent's own
 * script.
 */
function startsNodcheck(words: readonly string[], cwd: string): boolean {
  if (/^(?:npx (?:--no |--no-install )?)?nodcheck$/.test(words.join(" "))) return true;
  const [path, ...rest] = words[0] === "node" || words[0] === process.execPath ? words.slice(1) : words;
  if (!path?.includes("/") || rest.length > 0 || !process.argv[1]) return false;
  return realPath(expandHome(path), cwd) === realPath(process.argv[1], cwd);
}
