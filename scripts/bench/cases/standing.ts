import { createHash } from "node:crypto";
import { FORMAT_VERSION, type LedgerEvent } from "../../../src/node/standing/ledger/events.ts";
import { type Benchmark, type Figure, interleave, milliseconds } from "../benchmark.ts";
import { inProject, type Project } from "../project.ts";

const ROUNDS = 30;

/** One call that the hook ignores, and one that it parses, asks the user about, and writes to the ledger. */
const CALLS = [
  { tool_name: "Edit", tool_input: { file_path: "src/app.ts" }, asks: false },
  { tool_name: "Bash", tool_input: { command: 'npm test 2>&1 | tail -n 20 && rm -rf "dist"' }, asks: true },
];

export const benchmark: Benchmark = async function* () {
  for (const events of [0, 100_000]) {
    yield* inProject({ "src/app.ts": "" }, (project) => hookFigures(project, events));
  }
};

async function* hookFigures(
  { folder, write, node, nodcheck }: Project,
  events: number,
): AsyncIterable<Figure> {
  nodcheck(["standing", "init"]);
  // The project is in the home folder.
  write({ "../.local/state/nodcheck/standing.jsonl": ledgerOf(events) });

  for (const { asks, ...call } of CALLS) {
    const event = JSON.stringify({ hook_event_name: "PreToolUse", session_id: "s", cwd: folder, ...call });
    const answer = nodcheck(["hook"], event);
    if (asks ? !answer.includes("needs L3") : answer.trim()) throw new Error(`The hook answered: ${answer}`);
    const { bare, hook } = await interleave(ROUNDS, {
      bare: () => milliseconds(() => node("-e", "0")),
      hook: () => milliseconds(() => nodcheck(["hook"], event)),
    });
    yield {
      label: `PreToolUse for ${call.tool_name} with ${events.toLocaleString("en")} events, against node -e 0`,
      measured: `${hook.toFixed(1)} ms against ${bare.toFixed(1)} ms`,
      ratio: hook / bare,
      atMost: 2,
    };
  }
}

/** The worst case for a ledger: every event is a new pass, from a different session. */
function ledgerOf(events: number): string {
  const lineAt = (index: number): string => {
    const hash = createHash("sha256").update(`${index}`).digest("hex");
    const event: LedgerEvent = {
      v: FORMAT_VERSION,
      at: new Date(index).toISOString(),
      actor: "default",
      type: "pass",
      id: `p_${hash.slice(0, 24)}`,
      kind: "stop",
      session: hash.slice(0, 36),
      content: [hash],
      promote_after: 10,
      max_auto_level: "L2",
    };
    return `${JSON.stringify(event)}\n`;
  };
  return Array.from({ length: events }, (_, index) => lineAt(index)).join("");
}
