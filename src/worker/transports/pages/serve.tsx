import type { Context as HonoContext, HonoRequest, MiddlewareHandler } from "hono";
import { accepts } from "hono/accepts";
import type { Child } from "hono/jsx";
import { secureHeaders } from "hono/secure-headers";
import { asRefusal } from "../../../core/codes/refusal.ts";
import type { Context } from "../../platform/context.ts";
import { RefusalPage } from "./refusal.tsx";
import { type View, ViewContext, viewOf } from "./view.ts";

type Env = { Bindings: Context };

type Handler = MiddlewareHandler<Env>;

export interface PageContext {
  request: HonoRequest;
  context: Context;
  view: View;
  /** The `:id` of the page's route. */
  id: string;
}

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
export function page(render: (visit: PageContext) => Child | Promise<Child>): Handler {
  return secured(async (c) => {
    const view = viewOf(c.req.raw, c.env);
    const respond = (content: Child): Response | Promise<Response> =>
      c.html(`<!doctype html>${<ViewContext.Provider value={view}>{content}</ViewContext.Provider>}`);
    try {
      return await respond(
        await render({ request: c.req, context: c.env, view, id: c.req.param("id") ?? "" }),
      );
    } catch (error) {
      if (!prefersHtml(c)) throw error;
      const refusal = asRefusal(error);
      c.status(refusal.status);
      return respond(<RefusalPage refusal={refusal} />);
    }
  });
}

/** Serves a text in the reader's language, such as Markdown. */
export function plainText(mediaType: string, write: (view: View, id: string) => string): Handler {
  return secured((c) => {
    const body = write(viewOf(c.req.raw, c.env), c.req.param("id") ?? "");
    return c.body(body, 200, { "Content-Type": `${mediaType}; charset=utf-8` });
  });
}

/** For a path shared with the API: browsers get the page, and other clients fall through to the API. */
export function forBrowsers(handler: Handler): Handler {
  return async (c, next) => {
    if (prefersHtml(c)) return handler(c, next);
    await next();
    c.header("Vary", VARY, { append: true });
    return c.res;
  };
}

/** `?format=json` lets a page link to its own data. */
function prefersHtml(c: HonoContext<Env>): boolean {
  const [html, json] = ["text/html", "application/json"];
  const preferred = accepts(c, { header: "Accept", supports: [json, html], default: json });
  return preferred === html && c.req.query("format") !== "json";
}

function secured(answer: (c: HonoContext<Env>) => Response | Promise<Response>): Handler {
  return async (c) => {
    await secure(c, async () => {
      c.res = await answer(c);
    });
    c.header("Vary", VARY);
    c.header("Cache-Control", "no-store");
    return c.res;
  };
}
