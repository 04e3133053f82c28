import { expect, test } from "vitest";
import { newRepository } from "./change/project.ts";

const CONFIG = {
  criteria: ["`sh check.sh` succeeds", "no tests are removed"],
  run: { check: "sh check.sh" },
};
const stopHook = (handler) => ({ hooks: { Stop: [{ hooks: [{ type: "command", ...handler }] }] } });

async function installed(agent = "claude") {
  const project = newRepository({ "nodcheck.json": CONFIG, "check.sh": "exit 0", "src/a.js": "" });
  await project.run(["init", "--agent", agent, "--mcp"]);
  return project;
}

test.each(["claude", "codex", "gemini", "copilot", "cursor", "opencode"])(
  "what init writes for %s would work",
  async (agent) => {
    const { stdout, status } = await (await installed(agent)).run(["doctor", "--no-try"], { cwd: "src" });
    expect(stdout).toMatch(/✓ .* has the hook in .*, and it starts\.\n✓ .* has the MCP server/);
    expect(status).toBe(0);
  },
);

test.each([
  [{ "check.sh": "no-such-tool" }, /`sh check.sh` can't be used: its tool is missing/],
  [{ "check.sh": "echo tidied > src/a.js" }, /rewrites source files \(src\/a\.js\)/],
  [{ "nodcheck.json": { criteria: ["it feels delightful"] } }, /"it feels delightful" can't be read/],
  [
    { ".gitignore": "dist", "dist/a.js": "", "check.sh": "node dist/a.js" },
    /No change can be judged yet: .* dist\/a\.js, which was built from the real tree/,
  ],
  [
    { "nodcheck.json": { ...CONFIG, criteria: ["`mypy .` succeeds"] } },
    /mypy.* no command gives its evidence/,
  ],
  [
    { "nodcheck.json": { ...CONFIG, criteria: ["coverage is at least 80%"] } },
    /no command gives its evidence/,
  ],
  [
    { "nodcheck.json": { criteria: ["tests pass"], run: { tests: "sh check.sh" } } },
    /prints no test report.* Ask for "`sh check.sh` succeeds"/,
  ],
  [{ "check.sh": "echo '✔ Docs updated (19.33ms)'" }, /cut short.* ask for "`sh check.sh` exits with 0"/],
  [{ "nodcheck.json": "{" }, /not valid JSON/],
  [{ "nodcheck.json": null }, /no nodcheck\.json/],
  [{ "nodcheck.json": { ...CONFIG, base: "nowhere" } }, /no commit called nowhere/],
  [{ ".claude/settings.json": null }, /No coding agent has the hook/],
  [
    { ".claude/settings.json": stopHook({ command: "true", statusMessage: "no nodcheck hook" }) },
    /No coding agent has the hook/,
  ],
  [{ ".claude/settings.local.json": { disableAllHooks: true } }, /switches off every hook/],
  [
    { ".claude/settings.json": stopHook({ command: "gone/nodcheck hook", timeout: 9_999 }) },
    /can't start `gone/,
  ],
  [{ "nodcheck.json": { ...CONFIG, timeout: "2h" } }, /the agent stops unchecked/],
])("%j is a problem", async (changes, cause) => {
  const { change, json } = await installed();
  change(changes);
  const { status, checks } = await json(["doctor"]);
  expect(checks.filter(({ state }) => state === "problem")).toEqual([
    { state: "problem", message: expect.stringMatching(cause) },
  ]);
  expect(status).toBe(1);
});

test.each([
  [{ criteria: ["no new skips"] }, [/runs no command/]],
  [CONFIG, [/Add "the original checks still pass"/]],
  [{ ...CONFIG, criteria: ["the original checks still pass"] }, []],
])("%j has the warnings %s", async (config, causes) => {
  const { checks } = await newRepository({ "nodcheck.json": config }).json(["doctor", "--no-try"]);
  expect(checks.filter(({ state }) => state === "warning").map(({ message }) => message)).toEqual(
    causes.map((cause) => expect.stringMatching(cause)),
  );
});

test("from the top it examines the only package, whose command's output and unwritten file are no problem", async () => {
  const criteria = ["tests pass", "NOTES.md mentions fees"];
  const { json } = newRepository({
    "a/nodcheck.json": { criteria, run: { all: "echo '=== 2 passed in 0.1s ==='" } },
  });
  const { checks } = await json(["doctor"]);
  expect(checks.filter(({ state }) => state === "problem")).toEqual([
    { state: "problem", message: expect.stringMatching(/No coding agent has the hook/) },
  ]);
});
