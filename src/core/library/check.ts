import { isObserved, singleChecks } from "../engine/check.ts";
import type { Criterion } from "../engine/criteria/read-criteria.ts";
import { couldNotRun } from "../engine/finding.ts";
import { report } from "../engine/report.ts";
import { run } from "../engine/run.ts";
import { text } from "../lib/text.ts";
import type { CheckOptions, CheckRequest, CheckResult } from "./api.d.ts";
import { readRequest } from "./request.ts";

const FETCHING_IS_OFF = couldNotRun({
  code: "url_forbidden",
  missing: text("Fetching is off, so the URL was not tried", "未开启网络获取，因此没有访问该网址"),
  next: text("Turn it on: check(request, { fetch: true }).", "请开启：check(request, { fetch: true })。"),
});

export async function check(request: CheckRequest, options: CheckOptions = {}): Promise<CheckResult> {
  const { plan, reader } = readRequest(request);
  const criteria = options.fetch ? plan.criteria : plan.criteria.map(withoutFetching);
  const network = {
    fetch: typeof options.fetch === "function" ? options.fetch : runtimeFetch,
    allowPrivate: options.allowPrivateUrls === true,
    origin: reader.origin,
  };
  return report(await run({ ...plan, criteria }, network), reader);
}

function withoutFetching(criterion: Criterion): Criterion {
  if ("unreadable" in criterion) return criterion;
  const notes = new Map(criterion.notes);
  for (const part of singleChecks(criterion.check))
    if (isObserved(part)) notes.set(part, { obstacle: FETCHING_IS_OFF, ...notes.get(part) });
  return { ...criterion, notes };
}

async function runtimeFetch(url: string, init: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  // A browser reports a redirect as an opaque response with status 0, which can't be judged.
  if (response.status === 0) throw new TypeError("The answer is hidden from this page.");
  return response;
}
