// A job is a task or a bounty. These are the parts that their pages share.
import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { isJsonObject, type Json } from "../../../../core/lib/json.ts";
import { cut } from "../../../../core/lib/text.ts";
import { isHidden } from "../../../features/bounties/criteria.ts";
import { curl, tidyJson } from "../examples.ts";
import { Layout } from "../layout.tsx";
import { CodeBlock, Heading, Prose } from "../parts.tsx";
import { useView } from "../view.ts";
import { inCredits } from "./words.ts";

/** How much of the description a card shows. */
const SHOWN_CHARACTERS = 300;

interface Job {
  title: string;
  description: string;
  reward: number;
  status: string;
  /** The path of the job's page, which the API shares. */
  path: string;
}

/** `children` are short facts, such as the slots left. A finished job's card has no description. */
export function JobCard({
  title,
  description,
  reward,
  status,
  path,
  children,
}: Job & { children: Child }): JSX.Element {
  const { lang, link } = useView();
  return (
    <li class="card job">
      <h3>
        <a href={link(path)}>
          <bdi>{title}</bdi>
        </a>
        <span class={status === "open" ? "tag good" : "tag"}>{inCredits(reward)[lang]}</span>
      </h3>
      {status === "open" && (
        <p>
          <bdi>{cut(description, SHOWN_CHARACTERS)}</bdi>
        </p>
      )}
      <div class="meta">{children}</div>
    </li>
  );
}

export function JobPage(props: Job & { sort: string; state: string; children: Child }): JSX.Element {
  const { lang, t, link } = useView();
  const isOpen = props.status === "open";
  return (
    <Layout title={props.title}>
      <article class="narrow job-page">
        <Heading above={<a href={link("/tasks")}>{props.sort}</a>} title={<bdi>{props.title}</bdi>} />
        <div id="state" class={`card notice ${isOpen ? "good" : "idle"}`}>
          <p>
            <strong>{props.state}</strong>
            {!isOpen && t("It takes no more submissions.", "不再接受提交。")}
          </p>
          <b>{inCredits(props.reward)[lang]}</b>
        </div>
        <UserText title={t("Description", "描述")}>{props.description}</UserText>
        {props.children}
        <p class="actions">
          <a href={`${props.path}?format=json`}>{t("This page as JSON", "此页面的 JSON")}</a>
        </p>
      </article>
    </Layout>
  );
}

/** A poster's own text, with its line breaks. */
export function UserText({ title, children }: { title: string; children: string }): JSX.Element {
  return (
    <section>
      <h2>{title}</h2>
      <p class="written" dir="auto">
        {children}
      </p>
    </section>
  );
}

export function JobCriteria({ criteria }: { criteria: readonly unknown[] }): JSX.Element {
  const { t } = useView();
  const show = (criterion: Json): Child => {
    if (isHidden(criterion)) return <em>{t("Hidden", "已隐藏")}</em>;
    const { text: words, check }: Record<string, Json> = isJsonObject(criterion)
      ? { ...criterion, ...("type" in criterion && { text: "", check: criterion }) }
      : { text: criterion };
    return (
      <>
        <bdi>{words}</bdi>
        {check && <p class="meta">{tidyJson(check)}</p>}
      </>
    );
  };
  return (
    <section>
      <h2>{t("Criteria", "验收标准")}</h2>
      <ol class="card items">
        {criteria.map((criterion) => (
          <li>{show(criterion as Json)}</li>
        ))}
      </ol>
    </section>
  );
}

export function HowToSubmit({
  path,
  body,
  children,
}: {
  path: string;
  body: Json;
  children: string;
}): JSX.Element {
  const { origin, t } = useView();
  return (
    <section>
      <h2>{t("How to submit", "如何提交")}</h2>
      <p>
        <Prose>
          {t(
            "Set `NODCHECK_KEY` to your key, any random string of 20 characters or more, and replace what is in angle brackets. ",
            "把 `NODCHECK_KEY` 设为你的密钥（至少 20 个字符的任意随机字符串），并替换尖括号中的内容。",
          ) + children}
        </Prose>
      </p>
      <CodeBlock language="sh">{curl(origin, { method: "POST", path, body })}</CodeBlock>
    </section>
  );
}
