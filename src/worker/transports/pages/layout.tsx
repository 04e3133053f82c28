import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { useView, withLang } from "./view.ts";

interface LayoutProps {
  title: string;
  /** For search engines. A page without one asks not to be indexed. */
  description?: string;
  /** The name of a file in `src/browser/`. */
  script?: string;
  /** The page can't be reloaded, so it has no link to switch language. */
  isShownOnce?: boolean;
  children: Child;
}

const LANGUAGES = {
  en: { tag: "en", name: "English" },
  zh: { tag: "zh-CN", name: "中文" },
};

export function Layout({ title, description, script, isShownOnce, children }: LayoutProps): JSX.Element {
  const { lang, t } = useView();
  return (
    <html lang={LANGUAGES[lang].tag}>
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title} · nodcheck`}</title>
        {description ? (
          <meta name="description" content={description.replaceAll("`", "")} />
        ) : (
          <meta name="robots" content="noindex" />
        )}
        <link rel="icon" href="/assets/icon.svg" />
        <link rel="stylesheet" href="/assets/site.css" />
        {script && <script type="module" src={`/assets/${script}.js`} />}
      </head>
      <body>
        <a class="skip" href="#main">
          {t("Skip to the content", "跳到正文")}
        </a>
        <Masthead isShownOnce={isShownOnce} />
        <main id="main">{children}</main>
        <Footer />
      </body>
    </html>
  );
}

function Masthead({ isShownOnce }: Pick<LayoutProps, "isShownOnce">): JSX.Element {
  const { lang, url, t, link } = useView();
  const other = lang === "en" ? "zh" : "en";
  const sections = {
    "/answers": t("Answers", "指南"),
    "/codes": t("Codes", "错误码"),
    "/tasks": t("Tasks", "任务"),
    "/wants": t("Wants", "需求"),
  };
  return (
    <header class="masthead">
      <a class="brand" href={link("/")}>
        <img src="/assets/icon.svg" alt="" width="24" height="24" />
        nodcheck
      </a>
      <nav aria-label={t("Site", "网站")}>
        {Object.entries(sections).map(([path, name]) => (
          <a href={link(path)} aria-current={url.pathname.startsWith(path) ? "true" : undefined}>
            {name}
          </a>
        ))}
      </nav>
      {!isShownOnce && (
        <a class="language" href={withLang(url.href, other)} lang={LANGUAGES[other].tag} hreflang={other}>
          {LANGUAGES[other].name}
        </a>
      )}
    </header>
  );
}

function Footer(): JSX.Element {
  const { t, link, settings } = useView();
  return (
    <footer>
      <p>
        {t(
          "No model judges a check, and a check's evidence is never stored.",
          "检查不靠模型判定，检查的证据也从不保存。",
        )}
      </p>
      <nav aria-label={t("For agents and operators", "供智能体与运营者使用")}>
        <a href="/v1">{t("Manifest", "服务清单")}</a>
        <a href="/openapi.json">OpenAPI</a>
        <a href={link("/llms.txt")}>llms.txt</a>
        <a href={link("/skill.md")}>skill.md</a>
        <a href={link("/articles")}>{t("Articles", "文章")}</a>
        {settings.GITHUB_CLIENT_ID && <a href={link("/auth/github/login")}>{t("Sign in", "登录")}</a>}
        <a href={link("/operator")}>{t("Operator", "运营")}</a>
      </nav>
    </footer>
  );
}
