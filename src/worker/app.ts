import { Hono } from "hono";
import { asRefusal, Refusal } from "../core/codes/refusal.ts";
import { countVisit } from "./features/visits/count.ts";
import { countCall } from "./operations/access.ts";
import { chooseLang } from "./operations/language.ts";
import type { Context } from "./platform/context.ts";
import { api } from "./transports/http/api.ts";
import { discovery } from "./transports/http/discovery.ts";
import { refuseCrossSite } from "./transports/http/loopback.ts";
import { refusalResponse } from "./transports/http/respond.ts";
import { mcp } from "./transports/mcp/routes.ts";
import { pages } from "./transports/pages/routes.tsx";

const METHODS = ["GET", "POST", "PATCH", "DELETE"];

export const app = new Hono<{ Bindings: Context }>({ strict: false });

app.use(async ({ req: { raw: request }, env: context }, next) => {
  refuseCrossSite(request, context);
  countVisit(context, request);
  await countCall(request.headers, context);
  await next();
});

// Order matters: where routers share a path, the earlier one uses Accept to answer or fall through.
app.route("/", discovery).route("/", pages).route("/", mcp).route("/", api);

app.notFound(({ req }) => {
  const allowed = METHODS.filter((method) =>
    app.router.match(method, req.path)[0].some(([[, route]]) => route.method === method),
  );
  if (allowed.length === 0 || allowed.includes(req.method === "HEAD" ? "GET" : req.method)) {
    throw new Refusal("not_found");
  }
  throw new Refusal("method_not_allowed", { headers: { Allow: allowed.join(", ") } });
});

app.onError((error, { req, env }) => {
  const lang = chooseLang(req.raw.headers, req.query(), env.settings.DEFAULT_LANG);
  return refusalResponse(asRefusal(error), lang, env.origin);
});
