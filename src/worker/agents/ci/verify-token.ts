import { decodeJwt, errors, jwtVerify } from "jose";
import { Refusal } from "../../../core/codes/refusal.ts";
import { sha256 } from "../../../core/lib/bytes.ts";
import { type Text, text } from "../../../core/lib/text.ts";
import { SECOND } from "../../../core/lib/time.ts";
import type { CiJob } from "../../../core/signing/ci.ts";
import { keysOf } from "./issuer-keys.ts";
import * as issuers from "./issuers/registry.ts";

/** What a verified token showed. It never holds the token itself. */
export interface CiToken {
  job: CiJob;
  /** A hash of the token's issuer and `jti`, to detect reuse. */
  id: string;
  expiresAt: number;
}

interface Trust {
  issuers: readonly string[];
  audience: string;
  now: number;
}

/** Verifies a CI job's OpenID Connect token, or throws a `Refusal` that says what is wrong with it. */
export async function verifyCiToken(token: string, trust: Trust): Promise<CiToken> {
  try {
    // The unverified `iss` is used only to pick one of the trusted issuers.
    const { iss } = decodeJwt(token);
    const issuer = trust.issuers.find((trusted) => trusted === iss);
    if (!issuer)
      throw invalid(text("is from an issuer that is not in CI_ISSUERS", "的签发者不在 CI_ISSUERS 之列"));
    const { payload } = await jwtVerify(token, keysOf(issuer), {
      issuer,
      audience: trust.audience,
      algorithms: ["RS256", "ES256"],
      requiredClaims: ["exp", "jti"],
      currentDate: new Date(trust.now),
    });
    const job = Object.values(issuers)
      .map((claims) => claims.safeParse(payload).data)
      .find(Boolean);
    if (!job) throw invalid(text("lacks the claims of a CI job", "缺少 CI 作业应有的声明"));
    const expiresAt = Math.ceil((payload.exp as number) * SECOND);
    return { job, id: sha256(`${issuer} ${payload.jti}`), expiresAt };
  } catch (error) {
    throw error instanceof Refusal ? error : invalid(problemOf(error, trust));
  }
}

function problemOf(error: unknown, { audience }: Trust): Text {
  if (error instanceof errors.JWTExpired) return text("has expired", "已过期");
  if (!(error instanceof errors.JWTClaimValidationFailed)) {
    return text("is not a token that its issuer signed", "不是由其签发者签名的令牌");
  }
  return error.claim === "aud"
    ? text(`must have the audience ${audience}`, `的受众必须是 ${audience}`)
    : text(`has no valid ${error.claim} claim`, `没有有效的 ${error.claim} 声明`);
}

function invalid({ en, zh }: Text): Refusal {
  return new Refusal("ci_token_invalid", { message: text(`X-CI-Token ${en}.`, `X-CI-Token ${zh}。`) });
}
