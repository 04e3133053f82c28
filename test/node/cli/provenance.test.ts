import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { useIssuer } from "../../support/ci-issuer.ts";
import { checkRun, commitId, useGitHub } from "../../support/github.ts";
import { sha256 } from "../../support/samples.ts";
import { startService } from "../../support/service.ts";
import { newRepository } from "./change/project.ts";
import { expectNoVerdict } from "./project.ts";

const issuer = useIssuer();
const green = { commits: { [commitId("a")]: { runs: [checkRun("test")] } }, readers: ["mine"] };
const github = useGitHub({ "example/secret": green });
let service: Awaited<ReturnType<typeof startService>>;
beforeAll(async () => {
  service = await startService({
    settings: { CI_ISSUERS: issuer.url, GITHUB_API_URL: github.url, CHECK_PRICE: "0" },
  });
});
afterAll(() => service.stop());

/** Its command fails if it inherits a means of getting a token. */
const CONFIG = {
  criteria: ["build succeeds", "It reads well => manual"],
  run: { build: 'test -z "$ACTIONS_ID_TOKEN_REQUEST_URL$ACTIONS_ID_TOKEN_REQUEST_TOKEN$NODCHECK_CI_TOKEN"' },
};

/** A repository with one commit on a branch. `check` saves its record, and `verify` reads it. */
function newBranch() {
  const project = newRepository({ "nodcheck.json": CONFIG, ".gitignore": "*.out\n" });
  project.git("switch", "--quiet", "--create", "work");
  project.commit({ "a.txt": "a" });
  const signing = ["--server", service.url, "--record", "record.out"];
  return {
    ...project,
    id: (ref) => project.git("rev-parse", ref),
    check: (args, env) => project.json(["check", ...signing, ...args], { env }),
    async verify(...args) {
      const { status, reason } = await project.json(["verify", "record.out", "--jwks", service.url, ...args]);
      return reason ?? status;
    },
  };
}

async function shownToReceiver(run) {
  return (await run(["verify", "record.out", "--jwks", service.url, "--criteria", "nodcheck.json"])).stdout;
}

function addSubmodule({ git }) {
  git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", "./", "part");
}

describe("what was checked", () => {
  test("a record says that its commands rewrote a tracked file", async () => {
    const { check, commit, run } = newBranch();
    commit({ "nodcheck.json": { ...CONFIG, run: { build: "cp a.txt built.txt" } }, "built.txt": "stale" });
    const { record, notes } = await check(["--describe"]);
    expect(record.payload.source).toMatchObject({ differing: 1, dirty: false });
    expect(notes).toEqual([expect.stringContaining("rewrote")]);
    const { stdout } = await run(["verify", "record.out", "--jwks", service.url, "--commit", "HEAD"]);
    expect(stdout).toMatch(/, on files that differ from the commit's, with 1 caution above\n$/);
  });

  test.for([
    ["true", 1],
    ["echo built > guide.md", undefined],
  ])("and that it read an ignored document, unless `%s` wrote it", async ([build, differing]) => {
    const { check, commit } = newBranch();
    const config = { ...CONFIG, run: { build }, files: { guide: "guide.md" } };
    commit({ "nodcheck.json": config, ".gitignore": "*.out\n*.md\n", "guide.md": "By hand" });
    expect((await check(["--describe"])).record.payload.source.differing).toBe(differing);
  });

  test.for([
    ["true", 1],
    ["touch fix.local.js", undefined],
  ])(
    "and that its code starts to import an ignored file, unless `%s` wrote it",
    async ([build, differing]) => {
      const { check, commit } = newBranch();
      commit({ "nodcheck.json": { ...CONFIG, run: { build } }, ".gitignore": "*.out\n*.local.js\n" });
      commit({ "a.js": 'import "./fix.local.js";\n', "fix.local.js": "" });
      expect((await check(["--base", "HEAD~"])).record.payload.source.differing).toBe(differing);
    },
  );

  test("and that its code starts to name ignored data", async () => {
    const { check, commit } = newBranch();
    commit({ ".gitignore": "*.out\n*.log\n" });
    commit({ "a.js": 'read("debug.log");\n', "debug.log": "" });
    expect((await check(["--base", "HEAD~"])).record.payload.source.differing).toBe(1);
  });

  test("and that a test ran from an ignored file", async () => {
    const { check, commit } = newBranch();
    commit({
      "nodcheck.json": { ...CONFIG, run: { build: "node --test" } },
      ".gitignore": "*.out\n*.local.*\n",
    });
    commit({ "a.js": "", "a.local.test.js": 'require("node:test")("a", () => {});\n' });
    expect((await check(["--base", "HEAD~"])).record.payload.source.differing).toBe(1);
  });

  test("and that its commands ran in a folder that git ignores", async () => {
    const { commit, json, write } = newBranch();
    commit({ ".gitignore": "old\nrecord.out\n" });
    write("old/nodcheck.json", JSON.stringify({ criteria: ["`true` succeeds"], run: { build: "true" } }));
    const { record } = await json(["check", "--server", service.url, "--describe"], { cwd: "old" });
    expect(record.payload.source).toMatchObject({ differing: 1, dirty: false, folder_sha256: sha256("old") });
  });

  test.for([
    ["a link out of the repository", 1, ({ folder }) => symlinkSync("../outside.js", join(folder, "part"))],
    ["a link within it", undefined, ({ folder }) => symlinkSync("a.txt", join(folder, "part"))],
    ["a nested repository", 1, ({ git }) => git("clone", "--quiet", ".", "part")],
    ["a submodule", undefined, addSubmodule],
    [
      "a submodule that is not checked out",
      1,
      (project) => [addSubmodule(project), rmSync(join(project.folder, "part/.git"), { recursive: true })],
    ],
  ])("and whether a clone would differ at %s", async ([, differing, add]) => {
    const project = newBranch();
    add(project);
    project.commit({});
    const { record, notes = [] } = await project.check(["--base", "main"]);
    expect(record.payload.source.differing).toBe(differing);
    expect(notes.some((note) => /^A fresh clone.*: part$/.test(note))).toBe(differing === 1);
  });

  test("and that a git filter stands between its code and the commit", async () => {
    const { check, commit, git, write } = newBranch();
    git("config", "filter.local.clean", "sed /LOCAL/d");
    write(".git/info/attributes", "a.js filter=local\n");
    commit({ "a.js": "mended(); // LOCAL\n" });
    expect((await check(["--describe"])).record.payload.source).toMatchObject({ differing: 1, dirty: false });
  });

  test.for([{ timeout: 999 }, { criteria: ["no new dependencies"] }])(
    "where the base's file holds against %j, the record names it",
    async (edit) => {
      const { check, commit, read } = newBranch();
      const digest = sha256(read("nodcheck.json"));
      commit({ "nodcheck.json": { ...CONFIG, ...edit } });
      expect((await check(["--base", "main"])).record.payload.source.config_sha256).toBe(digest);
    },
  );

  test("the receiver's own file gives the words of what was left to a person", async () => {
    const { check, run } = newBranch();
    await check([]);
    const stdout = await shownToReceiver(run);
    expect(stdout).toContain("\n    note  Left to a person: It reads well\n");
  });

  test("a record from a sparse checkout says so, and its receiver is cautioned", async () => {
    const { check, git, commit, run } = newBranch();
    commit({ "omitted/a.js": "" });
    git("sparse-checkout", "set", "other");
    expect((await check(["--base", "main"])).record.payload.source).toMatchObject({
      sparse: true,
      dirty: false,
    });
    const { stdout } = await run(["verify", "record.out", "--jwks", service.url, "--commit", "HEAD"]);
    expect(stdout).toMatch(/\nPASS .*, in a sparse checkout, with 1 caution above\n$/);
  });

  test("a record is bound to its tree and to its commands", async () => {
    const { check, verify, id, git, read, write, commit } = newBranch();
    const { record, notes } = await check(["--base", "main"]);
    const { payload } = record;
    expect(notes).toBeUndefined();
    expect(payload.source).toEqual({
      commit: id("HEAD"),
      tree: id("HEAD^{tree}"),
      base: id("main"),
      dirty: false,
      config_sha256: sha256(read("nodcheck.json")),
      manual: 1,
    });
    expect(JSON.stringify(payload)).not.toMatch(/reads well|test -z/);
    git("commit", "--quiet", "--amend", "-m", "Reworded");
    write("nodcheck.json", read("nodcheck.json").replaceAll("\n", "\r\n"));
    expect(await verify("--commit", "HEAD", "--criteria", "nodcheck.json")).toBe(0);
    commit({ "nodcheck.json": { ...CONFIG, run: { build: "make all" } } });
    expect(await verify("--commit", "HEAD")).toBe("commit_mismatch");
    expect(await verify("--criteria", "nodcheck.json")).toBe("config_mismatch");
    expect(await verify("--ci")).toBe("no_ci");
  });

  test("a base that hides part of the change is refused, and an empty change is named", async () => {
    const { check, verify, run, git, commit } = newBranch();
    commit({ "b.txt": "b" });
    await check(["--base", "HEAD"]);
    const demands = ["--file", "build=a.txt", "--base", "HEAD"];
    const { stdout } = await run(["verify", "record.out", "--jwks", service.url, ...demands]);
    expect(stdout).toMatch(
      /Sent by an agent.*no change was judged.*can't be compared: "build" is a command.*✗ No change/s,
    );
    await check(["--base", "HEAD~1"]);
    expect(await verify("--base", "main")).toBe("base_mismatch");
    await check(["--base", "main"]);
    expect(await verify("--base", "HEAD~1")).toBe("base_mismatch");
    git("switch", "--quiet", "main");
    commit({ "c.txt": "c" });
    expect(await verify("--base", "main", "--criteria", "nodcheck.json")).toBe(0);
  });

  test("a pass on no change still verifies, and says so in its last line", async () => {
    const { check, run, read } = newBranch();
    await check(["--base", "HEAD", "--markdown", "summary.out"]);
    expect(read("summary.out")).toContain("no change was judged");
    const { status, stdout } = await run(["verify", "record.out", "--jwks", service.url]);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/PASS.*but no change was judged\n$/)]);
  });

  test("a pass names what was not compared, and says in its last line that it was not committed", async () => {
    const { check, run, write } = newBranch();
    write("b.txt", "b");
    expect((await check(["--base", "main"])).notes).toEqual([expect.stringContaining("uncommitted files")]);
    const shown = async (...args) =>
      (await run(["verify", "record.out", "--jwks", service.url, ...args])).stdout;
    expect(await shown()).toMatch(
      /yours: the criteria .*the commands .*the code .*the base .*\n\nPASS.*not committed/,
    );
    expect(await shown("--criteria", "nodcheck.json", "--base", "main")).toContain(
      "yours: the code (--commit).",
    );
  });

  test.for([
    ["--evidence", "typed.out"],
    ["--file", "coverage=typed.out"],
  ])("evidence that %s adds is not the nodcheck.json's", async (option) => {
    const { check, verify, write } = newBranch();
    write("typed.out", { coverage: "99%" });
    await check(["--base", "main", ...option]);
    expect(await verify("--criteria", "nodcheck.json")).toBe("config_mismatch");
  });

  test("criteria that the change weakened are refused, though they are the ones checked out", async () => {
    const { check, verify, commit } = newBranch();
    commit({ "nodcheck.json": { criteria: ["everything is committed"] } });
    await check([]);
    expect(await verify("--base", "main", "--criteria", "nodcheck.json")).toBe("criteria_altered");
  });

  test("uncommitted work and a replaced command both show", async () => {
    const { check, verify, write, commit } = newBranch();
    write("b.txt", "b");
    const { source } = (await check(["--base", "main", "--run", "build=true"])).record.payload;
    expect([source.dirty, source.config_sha256]).toEqual([true, undefined]);
    expect(await verify("--commit", "HEAD")).toBe("commit_mismatch");
    expect(await verify("--criteria", "nodcheck.json")).toBe("config_mismatch");
    commit();
    expect(await verify("--commit", "HEAD")).toBe(0);
  });

  test("where the base's commands hold, it is the base's file that is named", async () => {
    const { check, read, commit } = newBranch();
    const original = read("nodcheck.json");
    commit({ "nodcheck.json": { ...CONFIG, run: { build: "true" } } });
    expect((await check(["--base", "main"])).record.payload.source.config_sha256).toBe(sha256(original));
  });

  test("a criterion that the change puts first verifies against today's file", async () => {
    const { check, verify, commit } = newBranch();
    commit({ "nodcheck.json": { ...CONFIG, criteria: ["everything is committed", ...CONFIG.criteria] } });
    await check(["--base", "main"]);
    expect(await verify("--criteria", "nodcheck.json")).toBe(0);
  });

  test("a check of no change names no code", async () => {
    const { check, verify } = newBranch();
    expect((await check([])).record.payload).not.toHaveProperty("source");
    expect(await verify("--commit", "HEAD")).toBe("no_source");
  });

  test("--describe adds the sender's words, and a record that needs a person exits 3", async () => {
    const { check, verify, git, commit } = newBranch();
    git("remote", "add", "origin", "https://ann:zq-secret@github.com/example/shop.git");
    const trailer = `Nodcheck-Disclosed: nodcheck.json: ${"Why. ".repeat(50)}`;
    commit({ "nodcheck.json": { ...CONFIG, run: { build: "true" } } }, `Loosen\n\n${trailer}`);
    const { status, record } = await check(["--base", "main", "--describe"]);
    expect([status, record.payload.description]).toMatchObject([
      3,
      {
        repository: "github.com/example/shop",
        criteria: [{ text: "build succeeds" }, { text: "the criteria are those of the base" }],
        manual: [{ text: "It reads well" }],
        disclosed: [{ file: "nodcheck.json", reason: expect.stringMatching(/^.{199}…$/) }],
      },
    ]);
    expect(
      await verify("--repository", "Example/Shop", "--criteria", "nodcheck.json", "--base", "main"),
    ).toBe(3);
    expect(await verify("--repository", "example/other")).toBe("repository_mismatch");
  });
});

describe("--ci", () => {
  test.for([[[]], [["--private"]]])(
    "with %j binds the record to a job, on a pull request's test merge",
    async ([more]) => {
      const { check, verify, id, git, write, commit, path } = newBranch();
      git("switch", "--quiet", "main");
      commit({ "b.txt": "b" });
      git("switch", "--quiet", "--detach");
      git("merge", "--quiet", "--no-edit", "work");
      write("event.out", { pull_request: { head: { sha: id("work") } } });
      const env = { ...issuer.jobVariables({ sha: id("HEAD") }), GITHUB_EVENT_PATH: path("event.out") };
      const { status, record } = await check(["--ci", "--base", "main", ...more], env);
      expect([status, record.payload.ci.commit, record.payload.source.head]).toEqual([
        0,
        id("HEAD"),
        id("work"),
      ]);

      const job = ["--ci", "--repository", "example/shop", "--workflow", ".github/workflows/check.yml"];
      expect(await verify(...job, "--commit", "work", "--base", "main")).toBe(0);
      expect(await verify("--commit", "main")).toBe("commit_mismatch");
      expect(await verify("--repository", "gitlab.com/example/shop")).toBe("repository_mismatch");
      expect(await verify("--workflow", ".github/workflows/other.yml")).toBe("workflow_mismatch");
    },
  );

  test("reads NODCHECK_CI_TOKEN, and is the repository unless there is a key", async () => {
    const { check, id } = newBranch();
    const agentWith = async (env) => {
      const NODCHECK_CI_TOKEN = await issuer.token(service.url, { sha: id("HEAD") });
      return (await check(["--ci"], { NODCHECK_CI_TOKEN, ...env })).record.payload.agent;
    };
    const keyed = service.agent();
    const me = await service.get("/v1/me", { headers: { "X-CI-Token": await issuer.token(service.url) } });
    expect([await agentWith({}), await agentWith({ NODCHECK_KEY: keyed.key })]).toEqual([
      me.body.agent_id,
      keyed.id,
    ]);
  });

  test("gives no verdict to a fork, with no server, at another commit, or on a tree with changes", async () => {
    const { run, write } = newBranch();
    const [args, env] = [["check", "--ci", "--server", service.url], issuer.jobVariables()];
    expectNoVerdict(await run(args), /fork never gets one/);
    expectNoVerdict(await run(["check", "--ci"], { env }), /Use --ci with --server/);
    expectNoVerdict(await run(args, { env }), /ci_source_mismatch/);
    write("stray.txt", "");
    expectNoVerdict(await run(args, { env }), /work tree differs/);
  });
});

test("GITHUB_TOKEN is used on this machine, and only NODCHECK_GITHUB_TOKEN is sent to a server", async () => {
  const { run } = newBranch();
  const args = ["check", "-c", `CI passes on https://github.com/example/secret/commit/${commitId("a")}`];
  const statusWith = async (name, ...more) =>
    (await run([...args, ...more], { env: { GITHUB_API_URL: github.url, [name]: "mine" } })).status;
  expect(await statusWith("GITHUB_TOKEN")).toBe(0);
  expect(await statusWith("GITHUB_TOKEN", "--server", service.url)).toBe(1);
  expect(await statusWith("NODCHECK_GITHUB_TOKEN", "--server", service.url)).toBe(0);
});

test("a pass with a failing new test says so in its claim, its badge and to its receiver", async () => {
  const { check, commit, run } = newBranch();
  const testOf = (body) => `require("node:test")("a", () => { ${body} });\n`;
  const config = { criteria: ["the original checks still pass"], run: { test: "node --test" } };
  commit({ "nodcheck.json": config, "old.test.js": testOf("") });
  commit({ "new.test.js": testOf("throw 1;") });
  const { record } = await check(["--base", "HEAD~"]);
  expect(record.payload.items[0].claim).toContain("1 of the tests that the change adds failed");
  expect(await (await fetch(`${record.url}/badge.svg`)).text()).toContain("#8a6d00");
  const stdout = await shownToReceiver(run);
  expect(stdout).toMatch(/PASS.*but some new or edited tests failed, with 1 caution/);
});
