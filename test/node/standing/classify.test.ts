import { linkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { quote } from "shell-quote";
import { beforeAll, describe, expect, test } from "vitest";
import { commandsIn } from "../../../src/node/standing/calls/shell-syntax.ts";
import { newMachine, setLevel } from "./machine.ts";
import { TOOL_CALLS } from "./tool-calls.ts";

const LEVELS = ["L0", "L1", "L2", "L3"];
let machine: ReturnType<typeof newMachine>;

beforeAll(() => {
  machine = newMachine();
  const { home, workspace, write } = machine;
  write("src/a.ts");
  write("../outside/x");
  write("nodcheck.json", '\uFEFF{"criteria_file": "PRD.md#Acceptance"}');
  linkSync(write("PRD.md"), join(workspace, "hard-link"));
  const links = {
    "link-in": "src",
    "link-out": join(home, "outside"),
    "dangling-in": "src/absent",
    "dangling-out": "../outside/absent",
    chain: "dangling-out",
    loop: "loop",
    "link-to-criteria": "PRD.md",
    "link-to-config": join(home, ".config/nodcheck"),
    "../link-to-project": workspace,
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(workspace, name));
  for (const level of LEVELS) setLevel(level, level);
});

/** The levels at which the hook asks, each played by an actor of that name. */
async function levelsThatAsk(tool, input) {
  const asking = [];
  for (const level of LEVELS) {
    process.env.NODCHECK_ACTOR = level;
    const reason = await machine.asks(tool, input);
    expect(reason ?? "").not.toContain("could not be judged");
    if (reason) asking.push(level);
  }
  return asking;
}

describe.each(Object.entries(TOOL_CALLS))("runs without asking from: %s", (needed, calls) => {
  test.each(calls)("%s %j", async (tool, input) => {
    const below = needed === "never" ? LEVELS : LEVELS.filter((level) => level < needed);
    expect(await levelsThatAsk(tool, input)).toEqual(below);
  });
});

test.each([
  ["Write", { file_path: "loop/a" }, "loop of links"],
  ["Bash", { command: "$(".repeat(1_000) }, "nested too deeply"],
  ["Bash", { command: `${"sudo ".repeat(100)}rm a` }, "wrapped too deeply"],
  ["Bash", { command: "a".repeat(500_001) }, "over 500000 characters"],
])("a call past the hook's limits asks even at L3 (%#)", async (tool, input, reason) => {
  process.env.NODCHECK_ACTOR = "L3";
  expect(await machine.asks(tool, input)).toContain(reason);
});

test("the criteria file of a nodcheck.json above the working folder is guarded", async () => {
  process.env.NODCHECK_ACTOR = "L3";
  machine.write("packages/a/nodcheck.json", '{"criteria_file": "SPEC.md"}');
  const cwd = join(machine.workspace, "packages/a/src");
  expect(await machine.asks("Write", { file_path: "../SPEC.md" }, { cwd })).toContain("always needs");
});

test("the files that a glob in `criteria_file` fits are guarded", async () => {
  process.env.NODCHECK_ACTOR = "L3";
  machine.write("packages/b/nodcheck.json", '{"criteria_file": "specs/**/*.{md,feature}#Done"}');
  for (const name of ["spec.md", "notes.txt"]) machine.write(`packages/b/specs/one/${name}`);
  const asks = (command) => machine.asks("Bash", { command }, { cwd: join(machine.workspace, "packages/b") });
  expect(await asks("echo > specs/one/spec.md")).toContain("always needs");
  expect(await asks("echo > specs/two/new.feature")).toContain("always needs");
  expect(await asks("mv specs/one old")).toContain("always needs");
  expect(await asks("echo > specs/one/notes.txt")).toBeFalsy();
});

test("quoted words are read back as they were, and never as commands", () => {
  fc.assert(
    fc.property(fc.array(fc.string(), { minLength: 1 }), (words) => {
      expect(commandsIn(quote(["echo", ...words]), new Map())).toEqual([
        { words: ["echo", ...words], outputs: [], inputs: [], isPiped: false },
      ]);
    }),
  );
});

test("any jumble of shell syntax is judged, and asks below L2", async () => {
  const syntax = fc.constantFrom(..."'\"`\\$(){}<>|&;#*[]=~ \n\r", "$(", "<<", "a", "sh -c ", "cd ", "find ");
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: syntax, maxLength: 30 }), async (command) => {
      expect((await levelsThatAsk("Bash", { command })).slice(0, 2)).toEqual(["L0", "L1"]);
    }),
  );
});

test("deletion is found however it is chained and wrapped", async () => {
  const wrappings = fc.constantFrom(
    (inner) => `ls && ${inner}`,
    (inner) => `ls\n${inner}`,
    (inner) => `${inner} | cat`,
    (inner) => `( ${inner} )`,
    (inner) => `echo "$( ${inner} )"`,
    (inner) => `sudo sh -c ${quote([inner])}`,
    (inner) => `eval ${quote([inner])}`,
  );
  await fc.assert(
    fc.asyncProperty(fc.array(wrappings, { maxLength: 5 }), async (wraps) => {
      const command = wraps.reduce((inner, wrap) => wrap(inner), "rm build");
      expect(await levelsThatAsk("Bash", { command })).toEqual(["L0", "L1", "L2"]);
    }),
  );
});
