import { Refusal } from "../../core/codes/refusal.ts";
import { type Text, text } from "../../core/lib/text.ts";
import type { Step } from "../platform/commit.ts";
import type { Context } from "../platform/context.ts";
import type { Settings } from "../platform/settings.ts";
import { sql } from "../platform/sql.ts";
import type { Call } from "./call.ts";

/** A feature that the operator can restrict to signed-in agents. */
export type Privilege = Settings["REQUIRE_SIGN_IN"][number];

export function lacksPrivilege({ settings, caller }: Call, privilege: Privilege): boolean {
  return settings.REQUIRE_SIGN_IN.includes(privilege) && !caller.isSignedIn;
}

export function requirePrivilege(call: Call, privilege: Privilege): void {
  if (lacksPrivilege(call, privilege)) throw new Refusal("sign_in_required", { next: [askForSignIn(call)] });
}

export function askForSignIn({ origin }: Context): Text {
  const url = `${origin}/auth/github/login`;
  return text(
    `Ask your person to sign in at ${url}, and to give you the key that it shows. Send that as X-Agent-Key.`,
    `请让你的使用者在 ${url} 登录，并把页面显示的密钥交给你，然后用它作为 X-Agent-Key。`,
  );
}

/** Refuses a banned agent. Bans are off without sign-in, since a new key would evade them. */
export function unlessBanned({ settings }: Context, agentId: string): Step[] {
  if (!settings.GITHUB_CLIENT_ID) return [];
  return [
    {
      refuseIf: sql`EXISTS (SELECT 1 FROM bans WHERE agent_id = ${agentId})`,
      refusal: () => new Refusal("banned"),
    },
  ];
}
