import { Channel } from "../channel.ts";
import { halt, startWorker, tellPage } from "../messages.ts";
import { installGlobals, onUncaught } from "./globals.ts";
import { load } from "./loading.ts";
import { createNodeTest } from "./node-test.ts";
import { Peer } from "./peer.ts";
import { TestQueue } from "./runner.ts";

// The tests' Web Worker: it runs them, and is the only one to report a result.

startWorker(async ({ channel }) => {
  installGlobals(
    () => {},
    () => halt({ reason: "tests_not_loaded", detail: "The tests called process.exit." }),
  );
  const peer = new Peer(new Channel(channel, "tests"), "tests");
  const nodeTest = createNodeTest();
  // Only a solution that tampers with its end of the channel makes this one fail.
  const tampered = (): never => halt({ reason: "solution_exited" });

  return async (job) => {
    peer.listen().catch(tampered);
    const broke = await load(peer, nodeTest, job).catch(tampered);
    const runner = new TestQueue(nodeTest.tree, peer.raised);
    if (broke) return tellPage({ type: "end", broke });
    onUncaught((error) => runner.failLatest(error));
    await runner.run();
    return tellPage({ type: "end" });
  };
});
