import { type Benchmark, type Figure, interleave, milliseconds } from "../benchmark.ts";
import { inProject, type Project, sourceFiles } from "../project.ts";

const ROUNDS = 30;
const FILES = 2_000;
/** The command fails, so the benchmark throws if a Stop event runs it: the hook would answer with a block. */
const CONFIG = {
  criteria: ["`exit 1` succeeds", "no new skips, suppressions or stubs"],
  run: { test: "exit 1" },
};

export const benchmark: Benchmark = () =>
  inProject({ "nodcheck.json": JSON.stringify(CONFIG), ...sourceFiles(FILES) }, quietEvents);

async function* quietEvents({ folder, write, git, node, nodcheck }: Project): AsyncIterable<Figure> {
  let session = 0;
  const send = (name: string): void => {
    const event = { hook_event_name: name, session_id: `${session}`, cwd: folder };
    const answer = nodcheck(["hook"], JSON.stringify(event));
    if (answer) throw new Error(`The hook answered ${name} with ${answer}`);
  };
  write({ "draft.js": "// Not yet committed.\n" });
  const { bare, status, ...events } = await interleave(ROUNDS, {
    bare: () => milliseconds(() => node("-e", "0")),
    status: () => milliseconds(() => git("status", "--porcelain")),
    "a session's start": () => {
      session++;
      return milliseconds(() => send("SessionStart"));
    },
    "a prompt": () => milliseconds(() => send("UserPromptSubmit")),
    "a stop that changed nothing": () => milliseconds(() => send("Stop")),
  });
  for (const [event, time] of Object.entries(events)) {
    yield {
      label: `the hook on ${event} among ${FILES} files, less git status, against node -e 0`,
      measured: `${time.toFixed(1)} ms less ${status.toFixed(1)} ms, against ${bare.toFixed(1)} ms`,
      ratio: (time - status) / bare,
      atMost: 3,
    };
  }
}
