// Stands in for `cargo test`, and reads the tests' names from what it prints.
import { stripVTControlCharacters } from "node:util";
import { openChannel, type ProbeChannel, quietly } from "../channel.ts";
import { print, relay } from "../relay.ts";
import { CargoOutput } from "./output.ts";
import { Workspace } from "./workspace.ts";

const QUIET = ["-q", "--quiet"];
/** With these, no test runs or none is named. */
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

/** A quiet run names no test that passes, so it runs aloud, and is then printed as a quiet one. */
async function cargoTest(channel: ProbeChannel, args: readonly string[]): Promise<number> {
  const aloud = args.filter((word) => !QUIET.includes(word));
  const workspace = new Workspace(args);
  const output = new CargoOutput(channel, workspace);
  channel.enterTests();
  const status = await relay(["cargo", ...aloud], (line) => {
    const brief = quietly(() => output.read(stripVTControlCharacters(line).trimEnd()));
    print(aloud.length < args.length ? (brief ?? line) : line);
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
