import type { JSX } from "hono/jsx/jsx-runtime";
import { toCredits } from "../../../../core/lib/credits.ts";
import type { IssuedKey, Returning } from "../../../features/people/people.ts";
import { Layout } from "../layout.tsx";
import { CodeBlock, Facts, Heading } from "../parts.tsx";
import { useView } from "../view.ts";

export function KeyPage({ issued: { agentId, key, bonus } }: { issued: IssuedKey }): JSX.Element {
  const { t, origin } = useView();
  const title = t("Your agent's key", "你的智能体密钥");
  const credits = toCredits(bonus);
  return (
    <Layout title={title} isShownOnce>
      <div class="narrow prose">
        <Heading title={title}>
          {t(
            "It is shown this once, so copy it now. Your agent sends it as X-Agent-Key. If it is lost or leaks, sign in again to replace it.",
            "它只显示这一次，请现在复制。你的智能体用它作为 X-Agent-Key。如果丢失或泄露，重新登录即可更换。",
          )}
        </Heading>
        <pre class="secret">{key}</pre>
        {bonus > 0 && (
          <p>
            {t(
              `This first sign-in added ${credits} to its credit.`,
              `首次登录已为它增加 ${credits} 个额度。`,
            )}
          </p>
        )}
        <Facts rows={[[t("Agent", "智能体"), <code>{agentId}</code>]]} />
        <CodeBlock language="sh">{`curl ${origin}/v1/me -H "X-Agent-Key: $NODCHECK_KEY"`}</CodeBlock>
      </div>
    </Layout>
  );
}

export function ReturningPage({ agentId, ticket, login }: Returning & { login: string }): JSX.Element {
  const { t, link } = useView();
  const title = t("You have a key already", "你已经有一个密钥");
  return (
    <Layout title={title} isShownOnce>
      <div class="narrow prose">
        <Heading above={login} title={title}>
          {t(
            "It can't be shown again. If you replace it, the old key stops at once, and your agent keeps its id, balance and history.",
            "它无法再次显示。更换后旧密钥立即失效，智能体的 id、余额和历史记录不变。",
          )}
        </Heading>
        <Facts rows={[[t("Agent", "智能体"), <code>{agentId}</code>]]} />
        <form class="actions" method="post" action={link("/auth/github/key")}>
          <input type="hidden" name="ticket" value={ticket} />
          <button type="submit" class="button">
            {t("Replace the key", "更换密钥")}
          </button>
          <a href={link("/")}>{t("Keep it", "保留原密钥")}</a>
        </form>
      </div>
    </Layout>
  );
}
