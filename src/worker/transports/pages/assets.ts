import type { Context as HonoContext } from "hono";
import { Refusal } from "../../../core/codes/refusal.ts";
import type { Context } from "../../platform/context.ts";

/** Only top-level assets are public, which leaves out the sandbox's files in a subfolder. */
export const ASSET_ROUTE = "/assets/:file{[a-z-]+\\.(?:css|js|svg)}";

/** Browsers revalidate each time, so that a page never runs with the script of another version. */
export async function serveAsset({ req, env }: HonoContext<{ Bindings: Context }>): Promise<Response> {
  const asset = await env.bindings.ASSETS.fetch(new URL(`/${req.param("file")}`, req.url), {
    headers: { "If-None-Match": req.header("If-None-Match") ?? "" },
  });
  if (asset.status === 404) throw new Refusal("not_found");
  const response = new Response(asset.body, asset);
  response.headers.set("Cache-Control", "public, no-cache");
  response.headers.set("X-Content-Type-Options", "nosniff");
  return response;
}
