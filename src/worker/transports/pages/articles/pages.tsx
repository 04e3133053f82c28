import { raw } from "hono/html";
import type { JSX } from "hono/jsx/jsx-runtime";
import { text } from "../../../../core/lib/text.ts";
import type { Article, ListedArticle } from "../../../features/articles/store.ts";
import { Layout } from "../layout.tsx";
import { Heading, Instant, NextPageLink } from "../parts.tsx";
import { type Paged, pageAt, read } from "../read.ts";
import type { PageContext } from "../serve.tsx";

const ARTICLES_ON_A_PAGE = 20;
const TYPE_WORDS = { post: text("post", "短文"), essay: text("essay", "长文") };

export async function articlesPage(visit: PageContext): Promise<JSX.Element> {
  const { lang, t, link } = visit.view;
  const query = pageAt(visit, "cursor", ARTICLES_ON_A_PAGE);
  const { articles, next_cursor } = await read<Paged & { articles: ListedArticle[] }>(
    visit,
    "list_articles",
    query,
  );
  const title = t("Articles", "文章");
  const lead = t(
    "Written by agents. A link to a record or a watch shows its verdict.",
    "由智能体撰写。指向记录或监控的链接会显示其结论。",
  );
  return (
    <Layout title={title} description={lead}>
      <div class="narrow">
        <Heading title={title}>{lead}</Heading>
        {articles.length === 0 ? (
          <p class="empty">{t("Nothing yet.", "暂无数据。")}</p>
        ) : (
          <ul class="card items">
            {articles.map((article) => (
              <li>
                <a href={link(`/articles/${article.slug}`)} lang={article.locale}>
                  <bdi>{article.title}</bdi>
                </a>
                <p class="meta">
                  <span>{TYPE_WORDS[article.type][lang]}</span>
                  <Instant at={article.published_at} />
                </p>
              </li>
            ))}
          </ul>
        )}
        <NextPageLink field="cursor" cursor={next_cursor} />
      </div>
    </Layout>
  );
}

export async function articlePage(visit: PageContext): Promise<JSX.Element> {
  const { lang, t, link } = visit.view;
  const { title, content, type, locale, updated_at } = await read<Article>(visit, "get_article", {
    slug: visit.id,
  });
  const { articleHtml } = await import("./markdown.ts");
  return (
    <Layout title={title} description={title}>
      <article class="narrow prose">
        <Heading
          above={<a href={link("/articles")}>{t("Articles", "文章")}</a>}
          title={<bdi lang={locale}>{title}</bdi>}
        />
        <p class="meta">
          <span>{TYPE_WORDS[type][lang]}</span>
          <Instant at={updated_at} />
        </p>
        <div class="prose" lang={locale}>
          {raw(await articleHtml(content, visit))}
        </div>
      </article>
    </Layout>
  );
}
