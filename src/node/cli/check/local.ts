import type { Network } from "../../../core/engine/observe/network.ts";
import { type Report, report } from "../../../core/engine/report.ts";
import { type Plan, run, urlRequests } from "../../../core/engine/run.ts";
import type { Lang } from "../../../core/lib/text.ts";
import { LOCAL_ORIGIN } from "../../../core/lib/urls.ts";
import { withProgress } from "../../system/terminal.ts";

interface NetworkOptions {
  allowPrivate?: boolean;
  gitHubToken?: string;
}

/** Runs the Worker's own engine in this process. */
export async function judgeLocally(
  plan: Plan,
  lang: Lang,
  { allowPrivate = true, gitHubToken }: NetworkOptions = {},
): Promise<Report> {
  const reader = { lang, origin: LOCAL_ORIGIN };
  const network: Network = {
    fetch: async (url, init) => (await import("../../system/strict-fetch.ts")).strictFetch(url, init),
    allowPrivate,
    origin: LOCAL_ORIGIN,
    github: { apiUrl: process.env.GITHUB_API_URL || undefined, token: gitHubToken },
  };
  const requests = plan.criteria.flatMap(urlRequests);
  if (requests.length === 0) return report(await run(plan, network), reader);
  const { installDriver, systemRenderer } = await import("../../serve/renderer.ts");
  // Install first, so that the download doesn't count against the check's time limit.
  if (requests.some((request) => request.render)) await installDriver();
  const { render, close } = systemRenderer();
  try {
    return report(await withProgress("Fetching", () => run(plan, { ...network, render })), reader);
  } finally {
    await close();
  }
}
