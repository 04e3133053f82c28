import type { Benchmark } from "../benchmark.ts";
import { type Contender, checksPerSecond, compareThroughput, startContender } from "../throughput.ts";

const RECORDS = 1_000_000;
const BATCH = 20_000;
const AGENTS = 10_000;

export const benchmark: Benchmark = async function* () {
  const full = await startContender();
  await fill(full);
  const figure = await compareThroughput(full, await startContender());
  yield { label: "signed checks a second with a million records, to none", atLeast: 0.9, ...figure };
};

/** Copies one real record and its charge, each time under a new id and one of many agents. */
async function fill(service: Contender): Promise<void> {
  await checksPerSecond(service, { requests: 1, connections: 1 });
  const database = await service.miniflare.getD1Database("DB");
  const copyRecords = database.prepare(`
    WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ${BATCH})
    INSERT INTO records SELECT NULL, 'r_' || lower(hex(randomblob(12))), printf('a_%032x', n % ${AGENTS}), at, verdict,
      criteria_total, criteria_met, duration_ms, charged, balance_after, items, payload, sig
    FROM copies, records WHERE seq = 1`);
  const copyCharges = database.prepare(`
    INSERT INTO ledger SELECT NULL, 'check', agent_id, 'service', charged, id, at FROM records ORDER BY seq DESC LIMIT ${BATCH}`);
  for (let stored = 0; stored < RECORDS; stored += BATCH) await database.batch([copyRecords, copyCharges]);
}
