import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { FetchBudget } from "../../../../src/worker/features/watches/fetch-budget.ts";

afterEach(() => vi.useRealTimers());

/** `sent` is how many of its 33 possible requests each fetch makes. */
const jobs = fc.array(
  fc.record({
    fetches: fc.oneof(fc.integer({ min: 1, max: 7 }), fc.integer({ min: 1, max: 201 })),
    sent: fc.integer({ min: 0, max: 33 }),
    ms: fc.oneof(fc.integer({ min: 0, max: 200 }), fc.integer({ min: 0, max: 25_000 })),
  }),
  { minLength: 1, maxLength: 40, size: "max" },
);

async function play(queue) {
  const used = { started: 0, subrequests: 0, connections: 0, mostConnections: 0, ms: -Date.now() };
  const budget = new FetchBudget();
  for (const { fetches, sent, ms } of queue) {
    const hasStarted = await budget.start(fetches, async (count) => {
      used.started++;
      used.connections += Math.min(fetches, 6);
      used.mostConnections = Math.max(used.mostConnections, used.connections);
      await new Promise((resume) => setTimeout(resume, ms));
      for (let n = 0; n < fetches * sent; n++, used.subrequests++) count();
      used.connections -= Math.min(fetches, 6);
    });
    if (!hasStarted) break;
  }
  await budget.finish();
  return { ...used, ms: used.ms + Date.now() };
}

async function playAtOnce(queue) {
  vi.useFakeTimers();
  const [used] = await Promise.all([play(queue), vi.runAllTimersAsync()]);
  return used;
}

test("whatever its jobs do, a cron runs the first and stays within the platform's limits and its minute", () =>
  fc.assert(
    fc.asyncProperty(jobs, async (queue) => {
      const { started, subrequests, connections, mostConnections, ms } = await playAtOnce(queue);
      expect([started > 0, connections]).toEqual([true, 0]);
      expect(subrequests).toBeLessThanOrEqual(9_000);
      expect(mostConnections).toBeLessThanOrEqual(6);
      expect(ms).toBeLessThan(60_000);
    }),
  ));

test("subrequests that a job did not need go to the next", async () => {
  expect(await playAtOnce(Array(100).fill({ fetches: 50, sent: 1, ms: 10 }))).toMatchObject({ started: 100 });
});
