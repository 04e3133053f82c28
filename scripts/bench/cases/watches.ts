import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch } from "../../../src/node/serve/launch.ts";
import type { Benchmark, Figure } from "../benchmark.ts";

const WATCHES = 1_000;
const PER_AGENT = 20;
const DELAY_MS = 20;
/** The platform's limits for one invocation. Wall time stands in for CPU time, as its upper bound. */
const LIMITS = { queries: 1_000, subrequests: 10_000, connections: 6, seconds: 30 };

type Usage = typeof LIMITS;
/** What the site has seen of one cron run. `watches` are their places in the order of creation. */
type Seen = { watches: number[]; open: number; mostOpen: number };
type CronRun = Usage & Pick<Seen, "watches">;

export const benchmark: Benchmark = async function* () {
  const folder = await mkdtemp(join(tmpdir(), "nodcheck-bench-"));
  const entry = await readFile(new URL("../counting-worker.js", import.meta.url), "utf8");
  const service = await launch({ port: 0, stateFolder: folder, entry });
  const seen: Seen = { watches: [], open: 0, mostOpen: 0 };
  const site = createServer((request, response) => {
    seen.watches.push(Number(request.url?.slice(1)));
    seen.mostOpen = Math.max(seen.mostOpen, ++seen.open);
    setTimeout(() => {
      seen.open--;
      response.end("ok");
    }, DELAY_MS);
  });
  try {
    await once(site.listen(0, "127.0.0.1"), "listening");
    const { port } = site.address() as AddressInfo;
    for (let n = 0; n < WATCHES; n++) await createWatch(service.url, n, `http://127.0.0.1:${port}/${n}`);
    const runs = await runUntilIdle(service.url, seen);
    const database = await service.miniflare.getD1Database("DB");
    const recorded = await database.prepare(RECORDED_ONCE).first<number>("n");
    yield* figures(runs, recorded ?? 0);
  } finally {
    site.close();
    await service.miniflare.dispose();
    await rm(folder, { recursive: true, force: true });
  }
};

const RECORDED_ONCE = `SELECT count(*) AS n FROM watches WHERE failed_since IS NULL
  AND (SELECT count(*) FROM watch_runs WHERE watch_id = watches.id) = 1
  AND id IN (SELECT ref FROM ledger WHERE kind = 'watch' GROUP BY ref HAVING count(*) = 1)`;

async function createWatch(service: string, n: number, url: string): Promise<void> {
  const response = await fetch(`${service}/v1/watches`, {
    method: "POST",
    headers: { "X-Agent-Key": `the-key-of-benchmark-agent-${Math.floor(n / PER_AGENT)}` },
    body: JSON.stringify({ name: `Page ${n}`, criteria: [{ type: "url_status", url }] }),
  });
  const answer = await response.text();
  if (response.status !== 201) throw new Error(`The watch was not created: ${answer}`);
}

async function runUntilIdle(service: string, seen: Seen): Promise<CronRun[]> {
  const runs: CronRun[] = [];
  while (runs.length < WATCHES) {
    Object.assign(seen, { watches: [], mostOpen: 0 });
    const start = performance.now();
    const sent = (await (await fetch(`${service}/cron`)).json()) as Pick<Usage, "queries" | "subrequests">;
    if (seen.watches.length === 0) break;
    const seconds = Math.round(performance.now() - start) / 1_000;
    runs.push({ ...sent, seconds, connections: seen.mostOpen, watches: seen.watches });
  }
  return runs;
}

function* figures(runs: readonly CronRun[], recorded: number): Generator<Figure> {
  // Watches of one cron run overlap, so only the order between cron runs is exact.
  const order = runs.flatMap(({ watches }) => watches.toSorted((a, b) => a - b));
  const inTurn = order.filter((n, place) => n === place).length;
  yield {
    label: `of ${WATCHES} due watches, those fetched oldest first, recorded and charged once`,
    measured: `${inTurn} of ${order.length} fetches in turn and ${recorded} recorded, in ${runs.length} cron runs`,
    ratio: Math.min(inTurn, recorded) / Math.max(WATCHES, order.length),
    atLeast: 1,
  };
  for (const [name, limit] of Object.entries(LIMITS)) {
    const most = Math.max(...runs.map((run) => run[name as keyof Usage]));
    const label = `most ${name} in one cron run, to the platform's limit`;
    yield { label, measured: `${most} of ${limit}`, ratio: most / limit, atMost: 1 };
  }
}
