import * as oauth from "oauth4webapi";
import * as z from "zod";
import { Refusal } from "../../../core/codes/refusal.ts";
import { SECOND } from "../../../core/lib/time.ts";
import type { Context } from "../../platform/context.ts";

const TIMEOUT = 10 * SECOND;

const accountSchema = z.object({ id: z.int().positive(), login: z.string().min(1).max(100) });
export type GitHubAccount = z.output<typeof accountSchema>;

/** What ties a callback to the browser that started the sign-in. */
export interface SignInAttempt {
  state: string;
  verifier: string;
}

interface App {
  server: oauth.AuthorizationServer;
  client: oauth.Client;
  secret: string;
  callback: string;
}

/** GitHub publishes no discovery document for this flow. */
function appOf({ settings, origin }: Context): App {
  const { GITHUB_CLIENT_ID: client_id, GITHUB_CLIENT_SECRET: secret, GITHUB_OAUTH_URL: issuer } = settings;
  if (!client_id || !secret) throw new Refusal("not_enabled");
  return {
    server: {
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/access_token`,
    },
    client: { client_id },
    secret,
    callback: `${origin}/auth/github/callback`,
  };
}

/** Where to send the browser. It asks for no scope, so GitHub tells only what is public. */
export async function startSignIn(context: Context): Promise<SignInAttempt & { url: string }> {
  const { server, client, callback } = appOf(context);
  const [state, verifier] = [oauth.generateRandomState(), oauth.generateRandomCodeVerifier()];
  const query = new URLSearchParams({
    client_id: client.client_id,
    redirect_uri: callback,
    response_type: "code",
    state,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
  });
  return { state, verifier, url: `${server.authorization_endpoint}?${query}` };
}

/** Exchanges the callback's code for the GitHub account. The access token is used once and not kept. */
export async function finishSignIn(
  context: Context,
  answer: URL,
  { state, verifier }: SignInAttempt,
): Promise<GitHubAccount> {
  const { server, client, secret, callback } = appOf(context);
  const headers = { "User-Agent": "nodcheck" };
  // HTTP is allowed because both URLs are the operator's settings, and may name a test server on loopback.
  const options = { signal: AbortSignal.timeout(TIMEOUT), [oauth.allowInsecureRequests]: true };
  try {
    const grant = oauth.validateAuthResponse(server, client, answer, state);
    const exchange = await oauth.authorizationCodeGrantRequest(
      server,
      client,
      oauth.ClientSecretPost(secret),
      grant,
      callback,
      verifier,
      { ...options, headers },
    );
    // This also fails on an error that GitHub reports with status 200, which has no token.
    const { access_token } = await oauth.processAuthorizationCodeResponse(server, client, exchange);
    const user = new URL(`${context.settings.GITHUB_API_URL ?? "https://api.github.com"}/user`);
    const response = await oauth.protectedResourceRequest(
      access_token,
      "GET",
      user,
      new Headers(headers),
      null,
      options,
    );
    return accountSchema.parse(response.ok ? await response.json() : undefined);
  } catch {
    throw new Refusal("sign_in_failed");
  }
}
