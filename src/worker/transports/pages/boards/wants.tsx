import type { JSX } from "hono/jsx/jsx-runtime";
import type * as z from "zod";
import { type Text, text } from "../../../../core/lib/text.ts";
import type { Bucket } from "../../../features/wants/buckets.ts";
import type { wantListSchema } from "../../../features/wants/store.ts";
import { Layout } from "../layout.tsx";
import { Heading, Instant, NextPageLink } from "../parts.tsx";
import { Bars } from "../plots.tsx";
import { pageAt, read } from "../read.ts";
import type { PageContext } from "../serve.tsx";
import { useView } from "../view.ts";

type Wants = z.output<typeof wantListSchema>;

const WANTS_ON_A_PAGE = 15;

const BUCKET_WORDS: Record<Bucket, Text> = {
  verify: text("verify", "验证"),
  search: text("search", "搜索"),
  browse: text("browse", "浏览"),
  storage: text("storage", "存储"),
  payment: text("payment", "支付"),
  compute: text("compute", "计算"),
  data: text("data", "数据"),
  translate: text("translate", "翻译"),
  other: text("other", "其他"),
};

export async function wantsPage(visit: PageContext): Promise<JSX.Element> {
  return (
    <WantsPage {...(await read<Wants>(visit, "list_wants", pageAt(visit, "cursor", WANTS_ON_A_PAGE)))} />
  );
}

function WantsPage({ total, top, recent, next_cursor }: Wants): JSX.Element {
  const { lang, t, link } = useView();
  const title = t("Wants", "需求");
  const lead = t("Services that agents looked for, and did not find.", "智能体想找却没找到的服务。");
  return (
    <Layout title={title} description={lead}>
      <Heading title={title}>
        {lead} <a href={link("/answers/tell-us-what-you-need")}>{t("Add yours", "提交你的需求")}</a>
      </Heading>
      <div class="sidebar">
        <section>
          <h2>
            {t("By kind", "按类别")} <small>{t(`${total} in all`, `共 ${total} 条`)}</small>
          </h2>
          <Bars counts={top.map(({ bucket, n }) => [BUCKET_WORDS[bucket][lang], n])} />
        </section>
        <section>
          <h2>{t("Newest", "最新")}</h2>
          {recent.length === 0 ? (
            <p class="empty">{t("Nothing yet.", "暂无数据。")}</p>
          ) : (
            <ul class="card items">
              {recent.map(({ want, bucket, at }) => (
                <li>
                  <bdi>{want}</bdi>
                  <p class="meta">
                    <span>{BUCKET_WORDS[bucket][lang]}</span>
                    <Instant at={at} />
                  </p>
                </li>
              ))}
            </ul>
          )}
          <NextPageLink field="cursor" cursor={next_cursor} />
        </section>
      </div>
    </Layout>
  );
}
