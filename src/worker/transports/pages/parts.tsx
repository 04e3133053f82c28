import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { ITEM_CODES, type ItemCode } from "../../../core/codes/catalogue.ts";
import type { Paging } from "../../../core/lib/paginate.ts";
import { useView } from "./view.ts";

/** A page's title, with an optional section label above it and a lead sentence below. */
export function Heading(props: { above?: Child; title: Child; children?: Child }): JSX.Element {
  return (
    <div class="heading">
      {props.above && <p class="eyebrow">{props.above}</p>}
      <h1>{props.title}</h1>
      {props.children && <p class="lead">{props.children}</p>}
    </div>
  );
}

/** The service's own prose, in which backticks mark code. */
export function Prose({ children }: { children: string }): JSX.Element {
  return <>{children.split("`").map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part))}</>;
}

/** It takes focus, so that long lines can be scrolled by keyboard. */
export function CodeBlock({ language, children }: { language: string; children: string }): JSX.Element {
  return (
    <pre tabindex={0}>
      <code class={`language-${language}`}>{children}</code>
    </pre>
  );
}

/** What an item's code means, with a link to its page. A code that this version lacks is left out. */
export function CodeMeaning({ code }: { code: string }): JSX.Element | null {
  const { lang, link } = useView();
  if (!Object.hasOwn(ITEM_CODES, code)) return null;
  return (
    <a href={link(`/codes/${code}`)}>
      <Prose>{ITEM_CODES[code as ItemCode].meaning[lang]}</Prose>
    </a>
  );
}

/** The badge of the record or watch at `path`, and the Markdown that shows it and links back. */
export function BadgeOffer({ path }: { path: string }): JSX.Element {
  const { origin, t } = useView();
  return (
    <section>
      <h2>
        {t("Badge", "徽章")}{" "}
        <small>{t("Markdown, for a README or a pull request", "Markdown，可用于 README 或拉取请求")}</small>
      </h2>
      <img src={`${path}/badge.svg`} alt={t("The badge as it is now", "徽章当前的样子")} height="20" />
      <CodeBlock language="markdown">{`[![nodcheck](${origin}${path}/badge.svg)](${origin}${path})`}</CodeBlock>
    </section>
  );
}

export function Facts({ rows }: { rows: readonly (readonly [string, Child])[] }): JSX.Element {
  return (
    <dl class="facts">
      {rows.map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function toMinute(instant: string): string {
  return `${instant.slice(0, 16).replace("T", " ")} UTC`;
}

export function Instant({ at }: { at: string }): JSX.Element {
  return <time datetime={at}>{toMinute(at)}</time>;
}

/** A link to the next page of a list, whose cursor goes in the query field `field`. */
export function NextPageLink({
  field,
  cursor,
}: {
  field: string;
  cursor: string | null;
}): JSX.Element | null {
  const { url, t, link } = useView();
  if (cursor === null) return null;
  return (
    <p class="actions">
      <a class="button quiet" href={link(`${url.pathname}?${new URLSearchParams({ [field]: cursor })}`)}>
        {t("Show older", "查看更早的")}
      </a>
    </p>
  );
}

/** Links to each page of something too long for one. */
export function Pages({ page, pages }: Paging): JSX.Element | null {
  const { url, t, link } = useView();
  if (pages <= 1) return null;
  return (
    <p class="actions">
      {t(`This is page ${page} of ${pages}.`, `这是第 ${page} 页，共 ${pages} 页。`)}
      {Array.from({ length: pages }, (_, index) => index + 1).map((number) => (
        <a class={number === page ? "button" : "button quiet"} href={link(`${url.pathname}?page=${number}`)}>
          {number}
        </a>
      ))}
    </p>
  );
}
