import { Refusal } from "../../../core/codes/refusal.ts";
import { OPERATIONS } from "../../operations/registry.ts";
import type { Context } from "../../platform/context.ts";

const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;

const OPEN_PATHS = OPERATIONS.filter((operation) => operation.allowsAnyOrigin).map(
  ({ path }) => new RegExp(`^${path.replaceAll(".", "\\.").replace(/\{\w+\}/g, "[^/]+")}$`),
);

/**
 * A local service can fetch private URLs, so other sites' pages must not call it. The Origin check stops
 * cross-site requests, and the Host check stops DNS rebinding.
 */
export function refuseCrossSite({ headers, method, url }: Request, { settings }: Context): void {
  if (!settings.LOOPBACK_ONLY) return;
  const [host, origin] = [headers.get("Host") ?? "", headers.get("Origin")];
  const published = settings.PUBLIC_ORIGIN;
  const isOwnHost = LOOPBACK_HOST.test(host) || (published !== undefined && host === new URL(published).host);
  const isOwnOrigin = origin === null || origin === `http://${host}` || origin === published;
  const isOpenRead = (): boolean =>
    ["GET", "HEAD", "OPTIONS"].includes(method) &&
    OPEN_PATHS.some((path) => path.test(new URL(url).pathname));
  if (!isOwnHost || !(isOwnOrigin || isOpenRead())) throw new Refusal("foreign_origin");
}
