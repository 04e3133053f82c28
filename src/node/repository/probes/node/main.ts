// Preloaded, through NODE_OPTIONS, into every Node process of a command.
import { realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { isMainThread } from "node:worker_threads";
import { openChannel, quietly } from "../channel.ts";
import { watchJest } from "./jest.ts";
import { watchMocha } from "./mocha.ts";
import { watchNodeTest } from "./node-test.ts";
import type { RunnerProbe } from "./runner.ts";
import { traceLines, traceLoads } from "./trace.ts";
import { watchVitest } from "./vitest.ts";

const WATCHERS: readonly RunnerProbe[] = [watchNodeTest, watchVitest, watchJest, watchMocha];

const channel = openChannel();
if (channel?.settings.tracesLoads) quietly(() => traceLoads(channel));
if (channel?.settings.tracedFiles) quietly(() => traceLines(channel));
if (channel && !channel.isInsideTest && isMainThread) {
  // The `node` shim removed itself from PATH. Put it back for child processes, such as npm's scripts.
  const shims = join(channel.folder, "node");
  if (!process.env.PATH?.includes(shims)) process.env.PATH = `${shims}${delimiter}${process.env.PATH}`;
  const program = quietly(() => realpathSync(process.argv[1] ?? "")) ?? "";
  for (const watch of WATCHERS) quietly(() => watch(channel, program));
}
