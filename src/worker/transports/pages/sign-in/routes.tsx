import { Hono, type HonoRequest } from "hono";
import { bodyLimit } from "hono/body-limit";
import { deleteCookie, setCookie } from "hono/cookie";
import { parse } from "hono/utils/cookie";
import { toLang } from "../../../../core/lib/text.ts";
import { replaceKey, signIn } from "../../../features/people/people.ts";
import type { Context } from "../../../platform/context.ts";
import { page } from "../serve.tsx";
import { withLang } from "../view.ts";
import { KeyPage, ReturningPage } from "./pages.tsx";

const COOKIE = "nodcheck_sign_in";
const COOKIE_PATH = "/auth/github";
const COOKIE_SECONDS = 600;

/** The cookie's parts: the OAuth state, the PKCE verifier, and the language if the visitor picked one. */
function cookieParts(request: HonoRequest): string[] {
  return parse(request.header("Cookie") ?? "", COOKIE)[COOKIE]?.split(".") ?? [];
}

const callback = page(async ({ request, context, view }) => {
  const { finishSignIn } = await import("../../../features/people/github.ts");
  const [state = "", verifier = ""] = cookieParts(request);
  const account = await finishSignIn(context, view.url, { state, verifier });
  const person = await signIn(context, account, state);
  return "key" in person ? <KeyPage issued={person} /> : <ReturningPage {...person} login={account.login} />;
});

const replace = page(async ({ request, context }) => {
  const ticket = new URLSearchParams(await request.text()).get("ticket") ?? "";
  return <KeyPage issued={await replaceKey(context, ticket)} />;
});

export const signInRoutes = new Hono<{ Bindings: Context }>()
  .get("/login", async (c) => {
    const { startSignIn } = await import("../../../features/people/github.ts");
    const { state, verifier, url } = await startSignIn(c.env);
    const secure = c.env.origin.startsWith("https:");
    // Lax, since the browser comes back by a link from GitHub.
    const scope = {
      path: COOKIE_PATH,
      maxAge: COOKIE_SECONDS,
      httpOnly: true,
      sameSite: "Lax",
      secure,
    } as const;
    const lang = toLang(c.req.query("lang") ?? "");
    setCookie(c, COOKIE, [state, verifier, lang].filter(Boolean).join("."), scope);
    c.header("Cache-Control", "no-store");
    return c.redirect(url);
  })
  .get("/callback", async (c, next) => {
    // GitHub redirects to a fixed URL with no `lang`, so restore it from the cookie.
    const lang = toLang(cookieParts(c.req)[2] ?? "");
    if (lang && c.req.query("lang") === undefined) return c.redirect(withLang(c.req.url, lang));
    deleteCookie(c, COOKIE, { path: COOKIE_PATH });
    return callback(c, next);
  })
  .post("/key", bodyLimit({ maxSize: 1_024, onError: (c) => c.body(null, 413) }), replace);
