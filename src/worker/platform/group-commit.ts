import type { D1Database } from "@cloudflare/workers-types";
import { Refusal } from "../../core/codes/refusal.ts";
import { SECOND } from "../../core/lib/time.ts";
import { within } from "../../core/lib/waiting.ts";
import type { Context } from "./context.ts";
import { brokenConstraint, runBatch } from "./database.ts";
import type { Sql } from "./sql.ts";

/** The most that grouping adds to a call's time. */
const LONGEST_GATHERING_MS = 20;
const MOST_WRITES = 20;
/** D1 ends a batch after 30 s, so a longer wait means that the request sending it has died. */
const LONGEST_WAIT_MS = 35 * SECOND;

type Rows = unknown[][];

interface Write extends PromiseWithResolvers<Rows> {
  statements: readonly Sql[];
}

interface Group {
  writes: Write[];
  flushBy: number;
  flush(): void;
}

/** This isolate's writes to one database. It only affects batching, so stale state is harmless. */
interface Queue {
  isBusy: boolean;
  gathering?: Group;
}

const queues = new WeakMap<D1Database, Queue>();

/**
 * `runBatch`, except that small writes which arrive while one is under way share the next round trip.
 * They run in order and commit together, so each sees and leaves just what it would have alone.
 */
export async function runGrouped(context: Context, statements: readonly Sql[]): Promise<Rows> {
  const queue = queues.get(context.bindings.DB) ?? { isBusy: false };
  queues.set(context.bindings.DB, queue);
  if (!queue.isBusy && !queue.gathering) return send(context, queue, statements);

  const group = openGroup(queue) ?? startGroup(context, queue);
  try {
    return await join(context, group, statements);
  } catch (error) {
    // One write's broken rule rolled back the whole group, so each write is retried by itself.
    if (brokenConstraint(error) && group.writes.length > 1) return runBatch(context, statements);
    throw error;
  }
}

/** The runtime cancels a request that waits only on another request, so each write has its own timer. */
async function join(context: Context, group: Group, statements: readonly Sql[]): Promise<Rows> {
  const write = { statements, ...Promise.withResolvers<Rows>() };
  if (group.writes.push(write) === MOST_WRITES) group.flush();
  const answered = within(LONGEST_WAIT_MS, write.promise);
  // The group's first request sends the batch, so it must stay alive even if its caller disconnects.
  context.waitUntil(answered.catch(() => {}));
  return (await answered) ?? Promise.reject(new Refusal("outcome_unknown"));
}

function openGroup({ gathering }: Queue): Group | undefined {
  const hasRoom = gathering && gathering.writes.length < MOST_WRITES && Date.now() <= gathering.flushBy;
  return hasRoom ? gathering : undefined;
}

function startGroup(context: Context, queue: Queue): Group {
  const ready = Promise.withResolvers<void>();
  const group: Group = { writes: [], flushBy: Date.now() + LONGEST_GATHERING_MS, flush: ready.resolve };
  queue.gathering = group;
  void within(LONGEST_GATHERING_MS, ready.promise).then(() => sendGroup(context, queue, group));
  return group;
}

async function sendGroup(context: Context, queue: Queue, group: Group): Promise<void> {
  if (queue.gathering === group) queue.gathering = undefined;
  const { writes } = group;
  const statements = writes.flatMap((write) => write.statements);
  try {
    const rows = await send(context, queue, statements);
    for (const write of writes) write.resolve(rows.splice(0, write.statements.length));
  } catch (error) {
    for (const write of writes) write.reject(error);
  }
}

async function send(context: Context, queue: Queue, statements: readonly Sql[]): Promise<Rows> {
  queue.isBusy = true;
  try {
    return await runBatch(context, statements);
  } finally {
    queue.isBusy = false;
    queue.gathering?.flush();
  }
}
