// What only a real deployment can show: fetching, the browser, the cron, and Cloudflare's own filters.
import type { CheckAnswer } from "../../../src/worker/features/checks/answer.ts";
import type { Watch } from "../../../src/worker/features/watches/view.ts";
import { waitFor } from "../script.ts";
import { expect, freshAgent, type Send } from "./client.ts";

const CRON_MINUTES = 3;

const TESTS_THAT_PROVE_NOTHING = {
  title: "Smoke test",
  description: "Refused before it is published, since its tests pass on the template.",
  reward: 0.1,
  language: "python",
  test_code: "import unittest\n\nclass T(unittest.TestCase):\n    def test_nothing(self):\n        pass\n",
  template_code: "pass\n",
};

export async function tryPythonClient(url: string): Promise<void> {
  const { status } = await fetch(`${url}/v1`, { headers: { "User-Agent": "Python-urllib/3.12" } });
  expect("a call from Python's urllib (is Browser Integrity Check on for this host?)", status, 200);
}

/** Each step runs as a new agent, whose welcome credit pays for it. */
export async function tryPlatform(url: string): Promise<void> {
  const loads = { type: "url_status", url: `${url}/healthz`, expect: 200 };
  const fetched = await asNewAgent(url, (send) => firstItem(send, loads));
  expect("a URL check", fetched?.missing ?? fetched?.met, true);

  const page = {
    type: "url_contains",
    url: `${url}/`,
    contains: "no such words",
    negate: true,
    render: true,
  };
  const rendered = await asNewAgent(url, (send) => firstItem(send, page));
  const lacksBrowser = rendered?.missing?.includes("no browser is available");
  if (lacksBrowser) console.log("NOT TRIED: rendering and the sandbox, since the service has no browser.");
  else {
    expect("a rendered page", rendered?.missing ?? rendered?.rendered, true);
    const run = await asNewAgent(url, (send) =>
      send<{ reason?: string }>("POST", "/v1/bounties", TESTS_THAT_PROVE_NOTHING),
    );
    expect("a run in the sandbox", run.reason ?? run.error, "template_passes");
  }
  await asNewAgent(url, (send) => awaitCron(send, loads));
  console.log(`A URL check, ${lacksBrowser ? "" : "a rendered page, the sandbox, "}and the cron all work.`);
}

async function asNewAgent<Result>(url: string, work: (send: Send) => Promise<Result>): Promise<Result> {
  const send = freshAgent(url);
  return work(send).finally(() => send("DELETE", "/v1/me"));
}

async function firstItem(send: Send, check: object): Promise<CheckAnswer["items"][number] | undefined> {
  const answer = await send<CheckAnswer>("POST", "/v1/check", { criteria: [check] });
  expect("a check that fetches", answer.error, undefined);
  return answer.items[0];
}

async function awaitCron(send: Send, check: object): Promise<void> {
  const { id, error } = await send<Watch>("POST", "/v1/watches", { name: "Smoke test", criteria: [check] });
  expect("a new watch", error, undefined);
  const hasRun = async (): Promise<void> => {
    const { state } = await send<Watch>("GET", `/v1/watches/${id}`);
    if (state !== "passed")
      throw new Error(`the watch is "${state}" (a new cron trigger can take 15 minutes to start)`);
  };
  await waitFor("the cron to run a watch", hasRun, CRON_MINUTES);
}
