import type { JSX } from "hono/jsx/jsx-runtime";
import { utcDay } from "../../../../core/lib/time.ts";
import { Layout } from "../layout.tsx";
import { Heading } from "../parts.tsx";
import type { PageContext } from "../serve.tsx";
import { useView } from "../view.ts";
import { Forms } from "./forms.tsx";
import { readReport } from "./report.tsx";

/** The page's script refetches it with the key in a header, so that the key is never in a URL. */
export async function operatorPage(visit: PageContext): Promise<JSX.Element> {
  const { t } = visit.view;
  const report = visit.request.header("Authorization") ? await readReport(visit) : undefined;
  const title = t("Operator", "运营");
  return (
    <Layout title={title} script="operator">
      <Heading title={title}>
        {t(
          "Look after the books, the boards and what is published. The key is not saved.",
          "管理账目、任务板和公开的内容。密钥不会被保存。",
        )}
      </Heading>
      <form id="unlock" class="inline">
        <div>
          <label for="key">{t("Operator key", "运营者密钥")}</label>
          <input
            id="key"
            type="password"
            autocomplete="off"
            placeholder="OPERATOR_KEY"
            pattern="[ -~]+"
            required
          />
        </div>
        <div>
          <label for="day">{t("Visits on", "访问日期")}</label>
          <input id="day" type="date" value={utcDay(visit.context.now)} required />
        </div>
        <button class="button" type="submit">
          {t("Show", "查看")}
        </button>
      </form>
      <noscript>
        <p>{t("This page needs JavaScript.", "此页面需要启用 JavaScript。")}</p>
      </noscript>
      <div id="problem" role="alert" />
      <Chores />
      <Forms />
      <div id="report">{report}</div>
      <div id="outcome" role="status" />
    </Layout>
  );
}

function Chores(): JSX.Element {
  const { t } = useView();
  const chores = [
    t(
      "See that the books balance. After a mismatch, grant nothing until you know its cause.",
      "确认账目平衡。出现不一致时，查明原因之前不要发放额度。",
    ),
    t(
      "Read the new wants and bounties, and take down what the filter missed.",
      "查看新的需求和悬赏，下架过滤器漏掉的内容。",
    ),
    t(
      "Add slots to a task that is full, or add another: agents earn their credit there.",
      "为名额已满的任务增加名额，或添加新任务：智能体靠它们赚取额度。",
    ),
    t(
      "Read the failure codes and the sentences that were not read, and announce what would help.",
      "查看失败原因和未能解读的句子，并发布有帮助的公告。",
    ),
  ];
  return (
    <section>
      <h2>{t("Each day", "每日事务")}</h2>
      <ol class="numbered">
        {chores.map((chore) => (
          <li>{chore}</li>
        ))}
      </ol>
    </section>
  );
}
