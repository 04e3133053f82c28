// Stands in for `go test`, and has it run each test binary through this same script.
import { dirname, relative, resolve } from "node:path";
import { openChannel, type ProbeChannel } from "../channel.ts";
import { print, relay } from "../relay.ts";
import { runTestBinary } from "./test-binary.ts";

const AS_WRAPPER = "--nodcheck-exec";
/** Also matches inside the JSON of `go test -json`. */
const NOT_BUILT = /FAIL(?:\s|\\t)+(\S+) \[(?:build|setup) failed\]/;
const COMPILE_ERROR = /(?:^|"Output":")(?:vet: )?(([^\s"]+\.go):\d+:.*?)(?:\\n"\})?$/m;

async function main([first = "", ...rest]: string[]): Promise<number> {
  const channel = openChannel();
  if (first === AS_WRAPPER) return channel ? runTestBinary(channel, rest) : relay(rest, print);
  const args = [first, ...rest];
  // `-C folder` must stay first, before or after the subcommand.
  const subcommand = first === "-C" ? 2 : 0;
  if (!channel || args[subcommand] !== "test") return relay(["go", ...args], print);
  const flagsAt = args.slice(0, 2).includes("-C") ? 3 : 1;
  const folder = resolve(flagsAt === 3 ? (args[args.indexOf("-C") + 1] ?? "") : "");
  args.splice(flagsAt, 0, ...ourFlags(channel, folder));
  return goTest(channel, args, folder);
}

/** The user's flags come later, and so override these. `-count=1` skips the cache, which names no tests. */
function ourFlags({ settings }: ProbeChannel, folder: string): string[] {
  const flags = [`-exec="${process.execPath}" "${process.argv[1]}" ${AS_WRAPPER}`, "-count=1"];
  const traced = settings.tracedFiles?.filter((file) => file.endsWith(".go")) ?? [];
  const packages = new Set(traced.map((file) => `./${relative(folder, dirname(file))}`));
  return packages.size > 0 ? [...flags, "-covermode=atomic", `-coverpkg=${[...packages]}`] : flags;
}

function goTest({ send }: ProbeChannel, args: readonly string[], folder: string): Promise<number> {
  const compileErrors: { file: string; message: string }[] = [];
  return relay(["go", ...args], (line) => {
    print(line);
    const [, message, file] = COMPILE_ERROR.exec(line) ?? [];
    if (message && file) compileErrors.push({ file: resolve(folder, file), message });
    const name = NOT_BUILT.exec(line)?.[1];
    if (!name) return;
    const isInPackage = ({ file }: { file: string }): boolean =>
      dirname(file).endsWith(name.replace(/.*\//, "/"));
    const error = compileErrors.find(isInPackage) ?? compileErrors[0];
    for (const type of ["start", "end"] as const) send({ type, runner: "go test" });
    send({ type: "error", kind: "build", folder: error && dirname(error.file), message: line, ...error });
  });
}

void main(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
});
