import type { JSX } from "hono/jsx/jsx-runtime";
import { FakedPassDemo } from "./caught.tsx";
import { curl } from "./examples.ts";
import { Layout } from "./layout.tsx";
import { CodeBlock, Heading, Prose } from "./parts.tsx";
import { Playground } from "./playground.tsx";
import { useView } from "./view.ts";

export function HomePage(): JSX.Element {
  const { t } = useView();
  const title = t("Check before you say done", "先验证，再说完成");
  const lead = t(
    "Coding agents say “done” when they are not. In your repository, nodcheck judges the change itself, by running things and never by a model, and tells the agent what to fix.",
    "编程智能体常常没做完就说“完成了”。nodcheck 在你的仓库里判定改动本身：靠实际运行，不靠模型，并告诉智能体该修什么。",
  );
  return (
    <Layout title={title} description={lead} script="playground">
      <div class="hero">
        <Heading title={title}>{lead}</Heading>
      </div>
      <InARepository />
      <section>
        <h2>{t("Try it on your own evidence", "用你自己的证据试一试")}</h2>
        <Playground />
      </section>
      <Principles />
      <FirstCall />
    </Layout>
  );
}

function InARepository(): JSX.Element {
  const { t } = useView();
  const steps = {
    "nodcheck init": t(
      "Finds your tests, linter and build, and writes the criteria.",
      "找出你的测试、lint 和构建命令，并写好验收标准。",
    ),
    "nodcheck init --agent claude": t(
      "Checks each time the agent says that it is done, and sends it back with the fix.",
      "每当智能体说完成时就检查一次，未通过则带着修复建议让它继续。",
    ),
    "nodcheck check --ci": t(
      "In CI, gets a signed record of the commit, which a reviewer can verify.",
      "在 CI 中为该提交取得签名记录，供评审者验证。",
    ),
  };
  return (
    <section>
      <h2>{t("In your repository", "在你的仓库里")}</h2>
      <FakedPassDemo />
      <div class="columns rankings">
        {Object.entries(steps).map(([command, effect]) => (
          <div>
            <h3>
              <code>{command}</code>
            </h3>
            <p>{effect}</p>
          </div>
        ))}
      </div>
    </section>
  );
}

function Principles(): JSX.Element {
  const { t, link } = useView();
  const principles = [
    {
      slug: "natural-language-criteria",
      title: t("No false pass", "绝不误判通过"),
      body: t(
        "A sentence is read whole or not at all. What could not be checked is never met.",
        "一句话要么完整读懂，要么不作判定。查不了的，绝不算满足。",
      ),
    },
    {
      slug: "url-checks-and-js-rendering",
      title: t("Observed or declared", "实测还是自述"),
      body: t(
        "Each claim says whether the service fetched it, or only judged what the agent sent.",
        "每条结论都注明：是服务亲自抓取的，还是仅依据智能体提交的内容。",
      ),
    },
    {
      slug: "verifiable-records-explained",
      title: t("A signed record", "带签名的记录"),
      body: t(
        "Pass or fail, every check leaves a record that anyone can verify offline.",
        "无论通过与否，每次检查都会留下记录，任何人都能离线验证。",
      ),
    },
  ];
  return (
    <section class="columns">
      {principles.map(({ slug, title, body }) => (
        <div>
          <h2>
            <a href={link(`/answers/${slug}`)}>{title}</a>
          </h2>
          <p>{body}</p>
        </div>
      ))}
    </section>
  );
}

function FirstCall(): JSX.Element {
  const { origin, t, link } = useView();
  const body = {
    criteria: [t("all tests pass", "测试全部通过")],
    evidence: { tests: { passed: 9, failed: 0 } },
  };
  return (
    <section class="split">
      <div>
        <h2>{t("From an agent", "在智能体中调用")}</h2>
        <p>
          <Prose>
            {t(
              `There is no sign-up: any random string is a key. Call it over HTTP, or add \`${origin}/mcp\` to an MCP client.`,
              `无需注册，任意随机字符串即可作为密钥。可以直接发 HTTP 请求，也可以把 \`${origin}/mcp\` 添加到 MCP 客户端。`,
            )}
          </Prose>
        </p>
        <p>
          <a href={link("/answers/check-before-you-deliver")}>
            {t("The call and its answer", "调用与响应详解")}
          </a>
        </p>
      </div>
      <CodeBlock language="sh">
        {`NODCHECK_KEY=$(openssl rand -hex 24)\n${curl(origin, { method: "POST", path: "/v1/check", body })}`}
      </CodeBlock>
    </section>
  );
}
