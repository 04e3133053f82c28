import type { Break } from "../../core/sandbox-protocol.ts";
import { Channel } from "../channel.ts";
import { halt, startWorker } from "../messages.ts";
import { outputWriter } from "../output.ts";
import { installGlobals, onUncaught } from "./globals.ts";
import { describeError, type Exports, moduleUrl } from "./modules.ts";
import { isOutOfMemory, Peer } from "./peer.ts";

// The solution's Web Worker: it loads the solution, then does whatever the tests ask.

export interface Loaded {
  names: string[];
  broke?: Break;
}

const NO_MODULES = "A solution has no modules to import: write it in plain JavaScript.";

let exported: Exports = {};

startWorker(async ({ channel, output }) => {
  const print = outputWriter(output);
  installGlobals(print, () => halt({ reason: "solution_exited" }));
  onUncaught((error) => print("stderr", `Uncaught ${describeError(error)}\n`));
  const peer = new Peer(new Channel(channel, "solution"), "solution", {
    load,
    export: (name: string) => exported[name],
  });
  return () =>
    peer
      .listen()
      .catch((error) => halt({ reason: error instanceof RangeError ? "memory" : "solution_exited" }));
});

async function load(source: string): Promise<Loaded> {
  const commonJs = { exports: {} };
  const globals = Object.assign(globalThis, {
    module: commonJs,
    exports: commonJs.exports,
    // There so that `require.main === module` is false, as when Node imports a file.
    require(): never {
      throw new Error(NO_MODULES);
    },
    hasParsed: false,
  });
  // `hasParsed` tells syntax errors from runtime ones. It shares line 1, to keep line numbers right.
  const url = moduleUrl(`globalThis.hasParsed = true;${source.replace(/^\uFEFF?#!/, "//")}`);
  try {
    const namespace = await import(url);
    const isCommonJs = Object.keys(namespace).length === 0;
    exported = isCommonJs ? { ...commonJs.exports, default: commonJs.exports } : namespace;
    return { names: Object.keys(exported) };
  } catch (error) {
    if (isOutOfMemory(error)) halt({ reason: "memory" });
    const hasRun = globals.hasParsed;
    const reason = !hasRun && error instanceof SyntaxError ? "solution_syntax" : "solution_not_loaded";
    // Before any line has run, only an import can be a TypeError, and the browser's words for it don't help.
    const detail = !hasRun && error instanceof TypeError ? NO_MODULES : describeError(error, url);
    return { names: [], broke: { reason, detail } };
  }
}
