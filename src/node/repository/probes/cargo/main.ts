// Stands in for `cargo test`, and reads the tests' names from what it prints.
import { stripVTControlCharacters } from "node:util";
import { openChannel, type ProbeChannel, quietly } from "../channel.ts";
import { print, relay } from "../relay.ts";
import { CargoOutput } from "./output.ts";
import { Workspace } from "./workspace.ts";

const QUIET = ["-q", "--quiet"];
/** With these flags, no test runs or the output has no test names to parse. */
const NAMELESS = /^--(?:no-run|list|format|help)\b/;

async function main(args: string[]): Promise<number> {
  const channel = openChannel();
  const subcommand = args.findIndex((word) => !/^[-+]/.test(word));
  const isTestRun = /^t(?:est)?$/.test(args[subcommand] ?? "") && !args.some((word) => NAMELESS.test(word));
  if (!channel || !isTestRun) return relay(["cargo", ...args], print);
  if (channel.settings.copy && !args.includes("--no-fail-fast"))
    args.splice(subcommand + 1, 0, "--no-fail-fast");
  return cargoTest(channel, args);
}

/**
 * `--quiet` hides the names of passing tests, so it is dropped, and the output is converted to the quiet
 * form.
 */
async function cargoTest(channel: ProbeChannel, args: readonly string[]): Promise<number> {
  const withoutQuiet = args.filter((word) => !QUIET.includes(word));
  const workspace = new Workspace(args);
  const output = new CargoOutput(channel, workspace);
  channel.enterTests();
  const status = await relay(["cargo", ...withoutQuiet], (line) => {
    const brief = quietly(() => output.read(stripVTControlCharacters(line).trimEnd()));
    print(withoutQuiet.length < args.length ? (brief ?? line) : line);
  });
  output.endTarget();
  if (channel.settings.tracesLoads) {
    for (const file of workspace.localPackages()) channel.send({ type: "loaded", file });
  }
  return status;
}

void main(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
});
