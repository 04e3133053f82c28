import { randomInt } from "node:crypto";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { ERROR_CODES, ITEM_CODES } from "../../../src/core/codes/catalogue.ts";
import { DAY, isoInstant } from "../../../src/core/lib/time.ts";
import { hasBrowser } from "../../support/browser.ts";
import { startIssuer, useIssuer } from "../../support/ci-issuer.ts";
import { exampleRepositories, useGitHub } from "../../support/github.ts";
import { PASSING, times } from "../../support/samples.ts";
import { startService, useService } from "../../support/service.ts";
import { answer, delayed, hangUp, redirect, silent, startSite } from "../../support/site.ts";

// Each code's page shows an example. Here each one is sent, with what its `given` says made so.
const github = useGitHub(exampleRepositories());
const issuer = useIssuer();
const service = useService();

describe("the example of an item's code", () => {
  const site = {};
  beforeAll(async () => {
    const routes = {
      "/down": hangUp,
      "/silent": silent,
      "/loop": redirect("/loop"),
      "/old": redirect("/login"),
      "/login": "Sign in",
      "/slow": delayed(300, answer(200)),
      "/busy": answer(429, "Slow down"),
      "/cut": (_, response) =>
        response.writeHead(200, { "content-length": 5000 }).write("x".repeat(100), () => response.destroy()),
      "/app": "<script>document.write('Rea' + 'dy')</script>",
      "/page": "<h1>Hello</h1>",
    };
    Object.assign(site, await startSite(routes));
  });
  afterAll(() => site.close());

  test.concurrent.for(Object.keys(ITEM_CODES))("gives %s", async (code) => {
    const { criterion, evidence, change } = ITEM_CODES[code].example;
    const hanging = (n) => ({ type: "url_status", url: site.url(`/silent?${n}`) });
    const before = Array.from({ length: code === "timeout" ? 24 : 0 }, (_, n) => hanging(n));
    const sent = JSON.stringify({ criteria: [...before, criterion], evidence, change });
    const { body } = await service
      .agent()
      .post("/v1/check", sent.replaceAll("https://example.com", site.origin), {
        settings: { GITHUB_API_URL: github.url },
      });
    expect(body.items.at(-1)).toMatchObject({ met: false, code, doc_url: `${service.url}/codes/${code}` });
  });
});

describe("the example of an error's code", () => {
  const send = (agent, { method, path, headers, body }, { id, ...options } = {}) =>
    agent.call(method, path.replace("{id}", id), {
      body,
      settings: { CI_ISSUERS: issuer.url },
      ...options,
      headers: { ...headers, ...options.headers },
    });

  const recordOf = async (agent) => (await agent.post("/v1/check", PASSING)).body.record.id;

  async function bountyOf(agent, terms) {
    const criteria = [{ hidden: true, check: { type: "json_path", path: "answer", equals: 42 } }];
    return (
      await agent.post("/v1/bounties", {
        title: "The answer",
        description: "Find it.",
        reward: 1,
        criteria,
        ...terms,
      })
    ).body.id;
  }

  async function withTask(change, restore) {
    await service.rows(`UPDATE tasks SET ${change} WHERE id = 't_want_1'`);
    onTestFinished(() => service.rows(`UPDATE tasks SET ${restore} WHERE id = 't_want_1'`));
  }

  const withCiToken = async (from = issuer) => ({
    headers: { "X-CI-Token": await from.token(service.url) },
    settings: { CI_ISSUERS: from.url },
  });

  const SIGN_IN = { GITHUB_CLIENT_ID: "id", GITHUB_CLIENT_SECRET: "secret" };

  /** Each returns the options of the call, and the id for its path. */
  const GIVEN = {
    payment_required: (agent) => times(3, () => recordOf(agent)).then(() => ({})),
    not_allowed: () => ({ settings: { ALLOWED_AGENTS: service.agent().id } }),
    foreign_origin: () => ({}),
    async record_erased(agent) {
      const id = await recordOf(agent);
      await agent.delete("/v1/me");
      return { id };
    },
    idempotency_conflict: (agent) =>
      agent.post("/v1/check", PASSING, { idempotencyKey: "delivery-1" }).then(() => ({})),
    async rate_limited(agent) {
      const options = { ip: "192.0.2.9", settings: { RATE_LIMIT: "on" } };
      // The binding counts in fixed minutes: flood it until it refuses well inside one.
      const isMidMinute = () => Math.abs(new Date().getSeconds() - 27) < 25;
      while ((await agent.get("/v1/none", options)).status !== 429 || !isMidMinute());
      return options;
    },
    async internal_error(agent) {
      const id = await recordOf(agent);
      await service.rows("UPDATE records SET payload = 'damaged' WHERE id = ?", id);
      return { id };
    },
    misconfigured: () => ({ settings: { CHECK_PRICE: "free" } }),
    write_failed: () => ({ fault: "lost" }),
    record_not_issued: () => ({ settings: { SIGNING_JWK: "" } }),
    outcome_unknown: () => ({ fault: "unreported+down" }),
    gift_limit: () => ({ settings: { DAILY_GIFT_PER_NETWORK: "0" } }),
    async agent_blocked(agent) {
      for (let count = 0; count < 10; count++) await send(agent, ERROR_CODES.content_rejected.example);
    },
    task_full: () => withTask("slots = slots_used", "slots = 180"),
    task_closed: () => withTask("closed = 1", "closed = 0"),
    already_paid: () => send(service.agent(), ERROR_CODES.already_paid.example).then(() => ({})),
    async too_many_attempts(agent) {
      await times(5, () =>
        agent.post("/v1/tasks/t_want_1/submit", {
          evidence: { want: `a service for ${randomInt(1e4)} charts` },
        }),
      );
    },
    task_exists: () => ({ headers: { Authorization: `Bearer ${service.secrets.OPERATOR_KEY}` } }),
    sandbox_unavailable: () => ({}),
    not_watch_owner: async () => ({
      id: (await send(service.agent(), ERROR_CODES.too_many_watches.example)).body.id,
    }),
    too_many_watches: (agent) =>
      times(20, () => send(agent, ERROR_CODES.too_many_watches.example)).then(() => ({})),
    own_bounty: async (agent) => ({ id: await bountyOf(agent) }),
    not_bounty_owner: async () => ({ id: await bountyOf(service.agent()) }),
    async bounty_closed() {
      const owner = service.agent();
      const id = await bountyOf(owner);
      await owner.post(`/v1/bounties/${id}/cancel`);
      return { id };
    },
    bounty_locked: async (agent) => ({
      id: await bountyOf(agent, { locked_until: isoInstant(Date.now() + DAY) }),
    }),
    async ci_token_used(agent) {
      const options = await withCiToken();
      await agent.post("/v1/check", PASSING, options);
      return options;
    },
    ci_source_mismatch: () => withCiToken(),
    async ci_issuer_unavailable() {
      const down = await startIssuer();
      onTestFinished(down.close);
      down.site.routes["/keys"] = answer(503);
      return withCiToken(down);
    },
    sign_in_failed: () => ({ settings: SIGN_IN }),
    sign_in_required: () => ({ settings: { ...SIGN_IN, REQUIRE_SIGN_IN: "articles" } }),
    async banned({ id }) {
      await service.operator.post("/v1/admin/bans", { agent_id: id }, { settings: SIGN_IN });
      return { settings: SIGN_IN };
    },
    async slug_taken(agent) {
      await service.operator.post("/v1/admin/authors", { agent_id: agent.id });
      await send(agent, ERROR_CODES.slug_taken.example);
    },
    async vision_unavailable() {
      const bounty = {
        title: "A dot",
        description: "Draw it.",
        reward: 1,
        runner: "vlm_judgment",
        evaluation_spec: "A dot.",
      };
      const settings = { VISION_MODEL: "eye", VISION_URL: service.url };
      return { id: (await service.agent().post("/v1/bounties", bounty, { settings })).body.id };
    },
    bounty_open: async (agent) => ({ id: await bountyOf(agent) }),
  };

  const { sanity_check_failed, ...withNoBrowser } = ERROR_CODES;

  test.for(Object.keys(withNoBrowser))("gives %s", async (code) => {
    const { status, example } = ERROR_CODES[code];
    const agent = service.agent({ ip: `198.51.100.${randomInt(256)}` });
    const answered = await send(agent, example, example.given && (await GIVEN[code](agent)));
    expect([answered.status, answered.body.error]).toEqual([status, code]);
  });

  test.skipIf(!hasBrowser)("gives sanity_check_failed", async () => {
    const withBrowser = await startService({ browser: true });
    onTestFinished(withBrowser.stop);
    expect((await send(withBrowser.agent(), sanity_check_failed.example)).body.error).toBe(
      "sanity_check_failed",
    );
  });
});
