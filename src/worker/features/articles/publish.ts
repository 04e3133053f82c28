import * as z from "zod";
import { Refusal } from "../../../core/codes/refusal.ts";
import { invalid, problem } from "../../../core/codes/validate.ts";
import { randomId } from "../../../core/lib/bytes.ts";
import { word } from "../../../core/lib/fields.ts";
import { hasHan, LANGS, text, toLang } from "../../../core/lib/text.ts";
import type { Call } from "../../ledger/call.ts";
import { requirePrivilege } from "../../ledger/eligibility.ts";
import { transact } from "../../ledger/transact.ts";
import { screen } from "../../moderation/screen.ts";
import { commit, commitRepeatable, dryRun, type Step } from "../../platform/commit.ts";
import type { Context } from "../../platform/context.ts";
import { sql } from "../../platform/sql.ts";
import {
  ARTICLE_TYPES,
  type Article,
  type ArticleRow,
  findArticle,
  noSuchArticle,
  showArticle,
} from "./store.ts";

const textUpTo = (longest: number): z.ZodType<string> =>
  z
    .string()
    .trim()
    .min(1)
    .max(longest)
    .overwrite((value) => value.toWellFormed());
const lowerCase = z.string().trim().toLowerCase();

const slugField = lowerCase.refine(
  (slug) => slug.length <= 100 && /^[a-z\d]+(?:-[a-z\d]+)*$/.test(slug),
  problem(
    "must be up to 100 letters and digits, with single hyphens between words.",
    "最多 100 个字符，由字母和数字组成，单词之间用一个连字符。",
  ),
);

export const articleEditSchema = z.strictObject({
  slug: z.string(),
  title: textUpTo(200).optional(),
  content: textUpTo(50_000).optional().describe("Markdown. Raw HTML is shown as text."),
  type: word(ARTICLE_TYPES).optional(),
  locale: z
    .preprocess((tag) => (typeof tag === "string" && toLang(tag.trim())) || tag, z.enum(LANGS))
    .optional(),
});
type ArticleEdit = z.output<typeof articleEditSchema>;

export const newArticleSchema = articleEditSchema
  .extend({ slug: slugField })
  .required({ title: true, content: true });

export async function publish(call: Call, article: z.output<typeof newArticleSchema>): Promise<Article> {
  const { slug, title, content, type = "post", locale = hasHan(title) ? "zh" : "en" } = article;
  const { caller, now } = call;
  const slugIsFree = {
    refuseIf: sql`EXISTS (${findArticle(slug)})`,
    refusal: () => new Refusal("slug_taken", { path: "slug" }),
  };
  return write(
    call,
    article,
    [slugIsFree],
    (
      edit,
    ) => sql`INSERT INTO articles (slug, author, type, locale, published_at, updated_at, edit, title, content)
      VALUES (${slug}, ${caller.id}, ${type}, ${locale}, ${now}, ${now}, ${edit}, ${title}, ${content})`,
  );
}

export async function editArticle(call: Call, change: ArticleEdit): Promise<Article> {
  const { slug, title = null, content = null, type = null, locale = null } = change;
  if ((title ?? content ?? type ?? locale) === null)
    throw invalid(
      { code: "invalid_request", path: "", example: { title: "A better title" } },
      text("changes nothing.", "没有任何修改。"),
    );
  return write(
    call,
    change,
    writtenBy(call, slug),
    (
      edit,
    ) => sql`UPDATE articles SET title = coalesce(${title}, title), content = coalesce(${content}, content),
      type = coalesce(${type}, type), locale = coalesce(${locale}, locale), updated_at = ${call.now}, edit = ${edit}
      WHERE slug = ${slug.toLowerCase()}`,
  );
}

/** Even an agent that is no longer an author may withdraw what it wrote. */
export async function withdraw(call: Call, slug: string): Promise<void> {
  const steps = [...writtenBy(call, slug), sql`DELETE FROM articles WHERE slug = ${slug.toLowerCase()}`];
  await commit(call, steps, sql`SELECT 1 WHERE NOT EXISTS (${findArticle(slug)})`);
}

export function setAuthor(context: Context, agentId: string, isAuthor: boolean): Promise<void> {
  return commitRepeatable(context, [
    isAuthor
      ? sql`INSERT OR IGNORE INTO authors (agent_id) VALUES (${agentId})`
      : sql`DELETE FROM authors WHERE agent_id = ${agentId}`,
  ]);
}

async function write(
  call: Call,
  article: ArticleEdit,
  rules: Step[],
  statement: (edit: string) => Step,
): Promise<Article> {
  requirePrivilege(call, "articles");
  const mayWrite = [
    {
      refuseIf: sql`NOT EXISTS (SELECT 1 FROM authors WHERE agent_id = ${call.caller.id})`,
      refusal: () => new Refusal("not_author"),
    },
    ...rules,
  ];
  await dryRun(call, mayWrite);
  await screen(call, publishedTexts(call, article));
  const edit = randomId("e");
  const written = sql`${findArticle(article.slug)} AND edit = ${edit}`;
  const steps = [...mayWrite, statement(edit), written];
  const row = await transact<ArticleRow>(call, { steps, result: { article: article.slug }, landed: written });
  return showArticle(call, row as ArticleRow);
}

/**
 * Splits the article by paragraph and list item, since the filter limits links per text. Links to this
 * service are made relative, so that they don't count.
 */
function publishedTexts({ origin }: Call, { slug, title = "", content = "" }: ArticleEdit): string[] {
  return [
    slug,
    title,
    ...content.replaceAll(`${origin}/`, "/").split(/\n\s*\n|\n(?= {0,8}(?:[-*+|]|\d+\.) )/),
  ];
}

function writtenBy({ caller }: Call, slug: string): Step[] {
  return [
    { refuseIf: sql`NOT EXISTS (${findArticle(slug)})`, refusal: noSuchArticle },
    {
      refuseIf: sql`NOT EXISTS (${findArticle(slug)} AND author = ${caller.id})`,
      refusal: () => new Refusal("not_author"),
    },
  ];
}
