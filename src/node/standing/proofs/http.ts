import { isBotWall } from "../../../core/engine/observe/headers.ts";
import { isSuccess } from "../../../core/engine/observe/observation.ts";
import { discard, followRedirects, type HttpClient } from "../../../core/engine/observe/redirects.ts";
import { SECOND } from "../../../core/lib/time.ts";
import { maskUrl } from "../../../core/lib/urls.ts";
import { strictFetch } from "../../system/strict-fetch.ts";
import { type StandingSettings, settingsPath } from "../settings.ts";
import { collect, type Observation } from "./observation.ts";

const TIMEOUT = 15 * SECOND;
const MOST_REDIRECTS = 5;
/** Encoded forms of `/` and `..` that URL parsing leaves alone, but that some servers decode and follow. */
const HIDDEN_TRAVERSAL = /%(?:25)*(?:2f|5c)|%(?:25)+2e|\/(?:\.|%2e){2}[;%]/i;

export async function observeUrl(target: string, settings: StandingSettings): Promise<Observation> {
  if (!URL.canParse(target)) throw new Error(`${target} is not a URL. Give one that starts with https://.`);
  const request = { url: target, call: { method: "GET" }, follows: true } as const;
  const turn = { ms: TIMEOUT, signal: AbortSignal.timeout(TIMEOUT) };
  const { last } = await followRedirects(request, clientWithin(settings), turn);
  if ("failure" in last) {
    throw new Error(
      last.failure === "redirect_loop"
        ? `${maskUrl(target)} redirects more than ${MOST_REDIRECTS} times. Prove the final URL.`
        : `${maskUrl(target)} could not be reached. Try again when it is up.`,
    );
  }
  const { response, finalUrl = target } = last;
  const isWall = isBotWall((name) => response.headers.get(name));
  if (isSuccess(response.status) && !isWall) {
    return { bytes: await collect(response.body ?? [], "The response") };
  }
  await discard(response);
  // As in a check, an error page or a bot wall says nothing about the content.
  const answer = isWall ? "with a bot wall" : response.status;
  throw new Error(`${maskUrl(finalUrl)} answered ${answer}. Try again when it is up.`);
}

/** A client limited to `http_proof_targets`. Its guard throws, so that the error can name the refused URL. */
function clientWithin({ http_proof_targets: prefixes }: StandingSettings): HttpClient {
  return {
    fetch: strictFetch,
    userAgent: "nodcheck-cli",
    mostRedirects: MOST_REDIRECTS,
    guard(url, isRedirect): undefined {
      if (prefixes.some((prefix) => isUnderPrefix(new URL(url), new URL(prefix)))) return;
      const what = `${isRedirect ? "The redirect to " : ""}${maskUrl(url)}`;
      throw new Error(`${what} is outside http_proof_targets. A person can add it in ${settingsPath()}.`);
    },
  };
}

/** Compares parsed URLs, and whole path segments: `https://a.test/v1` covers neither `a.test.evil` nor `/v10`. */
export function isUnderPrefix(url: URL, prefix: URL): boolean {
  const folder = prefix.pathname.replace(/\/?$/, "/");
  return (
    url.protocol === prefix.protocol &&
    url.host === prefix.host &&
    !url.username &&
    !url.password &&
    (url.pathname === prefix.pathname || url.pathname.startsWith(folder)) &&
    !HIDDEN_TRAVERSAL.test(url.pathname.slice(folder.length - 1)) &&
    url.search.startsWith(prefix.search)
  );
}
