import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { VisitTally } from "../../../../src/worker/features/visits/tally.ts";
import { times } from "../../../support/samples.ts";
import { useService } from "../../../support/service.ts";

const service = useService();
const visits = async (day) => (await service.operator.get(`/v1/admin/visits?day=${day}`)).body;
const noon = (day) => Date.parse(`${day}T12:00:00Z`);
const as = (userAgent, day, options) => ({
  now: noon(day),
  headers: { "User-Agent": userAgent },
  ...options,
});

async function savedFor(day) {
  const namespace = await service.miniflare.getKVNamespace("VISITS");
  const { keys } = await namespace.list({ prefix: `visits:${day}:` });
  const counters = (await Promise.all(keys.map(({ name }) => namespace.get(name, "json")))).flat();
  return { keys, total: counters.reduce((total, { n }) => total + n, 0) };
}

test("1,000 requests add up to 1,000, in KV too with no further request, and no key is written twice in a second", async () => {
  const day = "2031-01-01";
  const visitMany = () =>
    times(10, async (client) => {
      for (let n = 0; n < 50; n++) await service.get("/.well-known/jwks.json", as(`client/${client}`, day));
    });
  for (const total of [500, 1_000]) {
    await visitMany();
    expect((await visits(day)).total).toBe(total);
    while ((await savedFor(day)).total < total) await sleep(250);
  }
  const { keys, total } = await savedFor(day);
  expect([total, (await visits(day)).total]).toEqual([1_000, 1_000]);
  expect((keys[0].expiration - Date.now() / 1_000) / 86_400).toBeCloseTo(90, 1);

  const writes = (await service.get("/__test/kv-writes")).body.filter(({ key }) => key === keys[0].name);
  const gaps = writes.slice(1).map(({ at }, index) => at - writes[index].at);
  expect(gaps.length).toBeGreaterThan(0);
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(1_000);
});

test("adds up the keys of other isolates, over more than one page of keys", async () => {
  const day = "2031-01-02";
  const namespace = await service.miniflare.getKVNamespace("VISITS");
  const counter = { kind: "agent", userAgent: "curl/8", country: "NZ", colo: "AKL", n: 2 };
  await times(105, (n) =>
    namespace.put(
      `visits:${day}:i_${n}`,
      JSON.stringify([{ ...counter, path: `/p${n}`, at: noon(day) + n }]),
    ),
  );
  expect(await visits(day)).toMatchObject({
    total: 210,
    counters: [{ n: 210, colo: "AKL", last_path: "/p104" }],
  });
});

test("tells kinds apart, and keeps no key, query or unlisted id", async () => {
  const day = "2031-01-03";
  await service.get("/v1/tasks/t_want_1?key=in-the-query", as("Mozilla/5.0 (X11) Firefox/140.0", day));
  await service.get("/v1/record/r_0123456789abcdef01234567", as("Mozilla/5.0 (compatible; GPTBot/1.2)", day));
  await service.get("/v1/my-own-key", as("agent my-own-key", day, { key: "my-own-key" }));
  await service.post("/mcp", {}, as("node", day));
  const { counters } = await visits(day);
  expect(counters.map(({ kind, user_agent, last_path }) => [kind, user_agent, last_path]).sort()).toEqual([
    ["agent", "agent *", "/v1/*"],
    ["browser", "Mozilla/5.0 (X11) Firefox/140.0", "/v1/tasks/t_want_1"],
    ["crawler", "Mozilla/5.0 (compatible; GPTBot/1.2)", "/v1/record/*"],
    ["mcp", "node", "/mcp"],
  ]);
});

test("a page is one visit with all that it loads, and the operator's page is none", async () => {
  const day = "2031-01-04";
  const from = (site, dest) => ({
    now: noon(day),
    headers: { "Sec-Fetch-Site": site, "Sec-Fetch-Dest": dest },
  });
  await service.get("/wants", from("same-origin", "document"));
  await service.get("/.well-known/jwks.json", from("same-origin", "empty"));
  for (const path of ["/assets/site.css", "/operator"]) await service.get(path, { now: noon(day) });
  expect(await visits(day)).toMatchObject({ total: 1, counters: [{ last_path: "/wants" }] });
});

test("a broken KV fails no request but the operator's reading", async () => {
  const broken = ["VISITS"];
  expect((await service.get("/v1/tasks", { broken })).status).toBe(200);
  expect((await service.operator.get("/v1/admin/visits", { broken })).status).toBe(503);
});

test("refuses a day that is not a date", async () => {
  expect((await visits("2031-02-30")).path).toBe("day");
});

test("invented user agents can't grow a tally without end, and are still counted", () => {
  const tally = new VisitTally("2031-01-01");
  for (let n = 0; n < 5_000; n++)
    tally.add({ userAgent: `a/${n}`, country: "NZ", colo: "AKL", path: "/", at: n });
  expect(tally.snapshot()).toHaveLength(501);
  expect(tally.snapshot().reduce((total, { n }) => total + n, 0)).toBe(5_000);
});
