import { readBody } from "./body/read-body.ts";
import { headerText, isBotWall } from "./headers.ts";
import {
  type Content,
  type Group,
  type HttpRequest,
  isSuccess,
  type SharedAttempt,
  type UrlRequest,
} from "./observation.ts";
import { discard, followRedirects } from "./redirects.ts";
import type { FetchSession } from "./session.ts";

const GET: HttpRequest = { method: "GET" };
const LATE: Content = { kind: "gap", gap: "broken" };

/** One fetch that serves every request in a group. Undefined if the call ran out of time first. */
export function fetchOnce(group: Group, session: FetchSession): Promise<SharedAttempt | undefined> {
  const [{ url, call = GET }] = group;
  const follows = group.some((request) => !request.stopsAtRedirect);
  const patience = ({ timeoutMs = Infinity }: UrlRequest): number => Math.min(timeoutMs, session.limits.url);

  return session.inTurn(Math.max(...group.map(patience)), async (turn): Promise<SharedAttempt> => {
    const start = Date.now();
    const { first, last } = await followRedirects({ url, call, follows }, session.http, turn);
    const response = "failure" in last ? undefined : last.response;
    const needs = response && isSuccess(response.status) ? group.flatMap(({ body }) => body ?? []) : [];
    const contents =
      response && needs.length > 0 ? await readBody(response, needs, session.jsonRoom) : undefined;
    const totalMs = Date.now() - start;
    if (response) await discard(response);

    return (request) => {
      const hop = request.stopsAtRedirect ? first : last;
      if ("failure" in hop) return hop;
      const { response, finalUrl, location, ms } = hop;
      const { status, headers } = response;
      if (isBotWall((name) => headers.get(name)) && !request.acceptsBotWall) {
        return { failure: "bot_wall", status };
      }
      // Another check may have kept the fetch going for longer than this one would wait.
      const { timeoutMs = Infinity, body } = request;
      if (ms > timeoutMs) return { failure: "silent", afterMs: timeoutMs };
      const header = request.header && headerText(headers, request.header);
      const content = body && (totalMs > timeoutMs ? LATE : contents?.get(body));
      return { status, finalUrl, location, ms, header, content };
    };
  });
}
