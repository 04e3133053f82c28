import { type Child, useContext } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import type { Payload } from "../../../../core/signing/payload.ts";
import { Facts } from "../parts.tsx";
import { useView } from "../view.ts";
import { Field, FieldsContext } from "./field.tsx";

/** What a reviewer asks first: what is left to them, which code this is about, and who sent it. */
export function Overview({ payload, isValid }: { payload: Payload; isValid: boolean }): JSX.Element {
  const { t } = useView();
  const fields = useContext(FieldsContext);
  const { ci } = payload;
  const row = (field: string, label: string, value: Child): [string, Child][] =>
    fields.has(field) ? [[label, value]] : [];
  const mono = (field: string, isVerified = false): Child => (
    <>
      <Field name={field} class="mono" />
      {!isVerified && <small> {t("(the sender's word)", "（发送方自述）")}</small>}
    </>
  );
  const commit = (
    <>
      {mono("commit", ci !== undefined)}
      <Field name="dirty" class="reason" />
    </>
  );
  const base = (
    <>
      {mono("base")}
      <Field name="no_change" class="reason" />
    </>
  );
  const manual = (
    <>
      <Field name="manual" /> {t("more, which this record does not cover", "条，不在此记录的范围内")}
    </>
  );
  const noCode = t("This record names no code.", "此记录未指明任何代码。");
  const unverified = t("An agent. Nothing shows where it ran.", "某个智能体。无法得知它在何处运行。");
  return (
    <Facts
      rows={[
        ...row("undecided", t("Needs a person", "需人工确认"), <Field name="undecided" />),
        ...row("manual", t("Left to a person", "留待人工确认"), manual),
        ...row("repository", t("Repository", "仓库"), mono("repository", ci !== undefined)),
        [t("Commit", "提交"), fields.has("commit") ? commit : noCode],
        ...row("head", t("Pull request's head", "拉取请求的头提交"), mono("head")),
        ...row("base", t("Compared with", "对比基准"), base),
        ...row(
          "overridden",
          t("Commands and evidence", "命令与证据"),
          <Field name="overridden" class="reason" />,
        ),
        ...row(
          "in_folder",
          t("Commands ran in", "命令的运行位置"),
          <Field name="in_folder" class="reason" />,
        ),
        [t("Sent by", "发送方"), ci ? <CiJob isLinked={isValid} /> : unverified],
      ]}
    />
  );
}

/** The address in a record that is not valid could be anyone's, so it is no link. */
function CiJob({ isLinked }: { isLinked: boolean }): JSX.Element {
  const { t } = useView();
  const runUrl = useContext(FieldsContext).get("run_url");
  const run = <Field name="run_url" class="meta" />;
  return (
    <>
      <Field name="ci" />
      <Field name="workflow" class="meta" />
      <Field name="run" class="meta" />
      {isLinked && runUrl ? <a href={runUrl}>{run}</a> : run}
      <span class="advice">
        {t(
          "This shows only that a job of that workflow, at that commit, sent this evidence.",
          "这只表明：该工作流在该提交上的一个作业发送了这些证据。",
        )}
      </span>
    </>
  );
}

/** What the sender disclosed, and the criteria that it left out. */
export function SendersWords({ description }: Pick<Payload, "description">): JSX.Element | null {
  const { t } = useView();
  const fields = useContext(FieldsContext);
  const lines = (list: "disclosed" | "manual", label: string, [lead, words]: string[]): [string, Child][] =>
    (description?.[list] ?? [])
      .map((_, index) => `${list}.${index}`)
      .filter((row) => fields.has(`${row}.${lead}`) || fields.has(`${row}.${words}`))
      .map((row) => [
        label,
        <>
          <Field name={`${row}.${lead}`} class="mono" /> <Field name={`${row}.${words}`} />
        </>,
      ]);
  const rows = [
    ...lines("disclosed", t("Disclosed", "已披露"), ["file", "reason"]),
    ...lines("manual", t("Left to a person", "留待人工确认"), ["id", "text"]),
  ];
  if (rows.length === 0) return null;
  return (
    <section>
      <h2>{t("For a person to decide, in the sender's words", "需由人判断的事项（发送方自述）")}</h2>
      <Facts rows={rows} />
    </section>
  );
}
