// Wraps the real Worker and its real bindings, so that a test can watch them and make them fail.
import worker from "./worker.js";

const queries = new Map();
const kvWrites = [];

const isWrite = ({ text }) => /^\s*(?:INSERT|UPDATE|DELETE|REPLACE)/i.test(text);
const isRehearsal = ({ text }) => text.includes("'rehearsal'");

/**
 * The fault hits the first batch that would write. "lost": it never runs. "unreported": it commits and
 * reports an error. With "+down" after either, every later query fails too; "down" alone fails them all.
 * With " at WORDS" last, it hits the first write that holds those words.
 */
function watchDatabase(database, wanted, tally) {
  const [fault, words = ""] = wanted.split(" at ");
  const isTarget = (statement) => isWrite(statement) && statement.text.includes(words);
  let pending = /^(?:lost|unreported)/.exec(fault)?.[0];
  let isDown = fault === "down";
  return {
    prepare: (text) => ({ bind: (...values) => ({ text, values }) }),
    async batch(statements) {
      tally.roundTrips++;
      if (isDown) throw new Error("D1_ERROR: Network connection lost.");
      for (const { text, values } of statements) queries.set(text, values);
      const run = () =>
        database.batch(statements.map(({ text, values }) => database.prepare(text).bind(...values)));
      if (!pending || !statements.some(isTarget) || statements.some(isRehearsal)) return run();
      const hit = pending;
      pending = undefined;
      if (hit === "unreported") await run();
      isDown = fault.endsWith("+down");
      throw new Error("D1_ERROR: Network connection lost.");
    },
  };
}

function watchKv(namespace) {
  return {
    get: (...args) => namespace.get(...args),
    list: (...args) => namespace.list(...args),
    put(key, ...rest) {
      kvWrites.push({ key, at: Date.now() });
      return namespace.put(key, ...rest);
    },
  };
}

const broken = new Proxy({}, { get: () => () => Promise.reject(new Error("This binding is down.")) });

/** The Worker reads the clock once, before it first waits, so one request's time leaves the others alone. */
function at(time, start) {
  const { now } = Date;
  Date.now = () => time;
  try {
    return start();
  } finally {
    Date.now = now;
  }
}

export default {
  async fetch(request, env, execution) {
    const { pathname } = new URL(request.url);
    if (pathname === "/__test/queries") return Response.json([...queries]);
    if (pathname === "/__test/kv-writes") return Response.json(kvWrites);

    const test = JSON.parse(request.headers.get("X-Test") ?? "{}");
    const tally = { roundTrips: 0 };
    const bindings = {
      ...env,
      DB: watchDatabase(env.DB, test.fault ?? "", tally),
      VISITS: watchKv(env.VISITS),
      ...Object.fromEntries((test.broken ?? []).map((name) => [name, broken])),
      ...test.settings,
    };
    const time = test.now ?? Date.now();
    const answer =
      pathname === "/__test/cron"
        ? await worker.scheduled({ scheduledTime: time }, bindings, execution).then(() => Response.json({}))
        : await at(time, () => worker.fetch(request, bindings, execution));
    const response = new Response(answer.body, answer);
    response.headers.set("X-Test-Round-Trips", String(tally.roundTrips));
    return response;
  },
};
