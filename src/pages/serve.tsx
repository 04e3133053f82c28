import type { Context as HonoContext, MiddlewareHandler } from "hono";
import { accepts } from "hono/accepts";
import type { Child } from "hono/jsx";
import { secureHeaders } from "hono/secure-headers";
import { asRefusal } from "../operations/execute.ts";
import type { Context } from "../platform/context.ts";
import { RefusalPage } from "./refusal.tsx";
import { type View, ViewContext, viewOf } from "./view.ts";

type Env = { Bindings: Context };
export type Visit = HonoContext<Env>;
type Handler = MiddlewareHandler<Env>;

const secure = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    formAction: ["'self'"],
    baseUri: ["'none'"],
    frameAncestors: ["'none'"],
  },
  // With "no-referrer" a form would be posted from the origin "null", which a local service refuses.
  referrerPolicy: "same-origin",
  xFrameOptions: "DENY",
  strictTransportSecurity: false,
});

const VARY = "Accept, Accept-Language";

/** Serves what `render` returns. A refusal is a page for a browser, and JSON for anyone else. */
export function page(render: (visit: Visit) => Child | Promise<Child>): Handler {
  return secured(async (visit) => {
    const view = viewOf(visit.req.raw, visit.env);
    const respond = (content: Child): Response | Promise<Response> =>
      visit.html(`<!doctype html>${<ViewContext.Provider value={view}>{content}</ViewContext.Provider>}`);
    try {
      return await respond(await render(visit));
    } catch (error) {
      if (!prefersHtml(visit)) throw error;
      const refusal = asRefusal(error);
      visit.status(refusal.status);
      return respond(<RefusalPage refusal={refusal} />);
    }
  });
}

/** Serves a text in the reader's language, such as Markdown. */
export function plainText(mediaType: string, write: (visit: Visit, view: View) => string): Handler {
  return secured((visit) => {
    const body = write(visit, viewOf(visit.req.raw, visit.env));
    return visit.body(body, 200, { "Content-Type": `${mediaType}; charset=utf-8` });
  });
}

/** The `:id` in the page's path. */
export function idOf({ req }: Visit): string {
  return req.param("id") ?? "";
}

/** For a path that the API shares: it answers all but browsers. */
export function forBrowsers(handler: Handler): Handler {
  return async (visit, next) => {
    if (prefersHtml(visit)) return handler(visit, next);
    await next();
    visit.header("Vary", VARY, { append: true });
    return visit.res;
  };
}

/** `?format=json` lets a page link to its own data. */
function prefersHtml(visit: Visit): boolean {
  const [html, json] = ["text/html", "application/json"];
  const preferred = accepts(visit, { header: "Accept", supports: [json, html], default: json });
  return preferred === html && visit.req.query("format") !== "json";
}

function secured(answer: (visit: Visit) => Response | Promise<Response>): Handler {
  return async (visit) => {
    await secure(visit, async () => {
      visit.res = await answer(visit);
    });
    visit.header("Vary", VARY);
    visit.header("Cache-Control", "no-store");
    return visit.res;
  };
}
