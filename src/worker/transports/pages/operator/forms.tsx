import type { JSX } from "hono/jsx/jsx-runtime";
import { useView } from "../view.ts";
import { Action } from "./action.tsx";

/** The forms are outside the report, so that refreshing the report loses nothing that was typed. */
export function Forms(): JSX.Element {
  const { t } = useView();
  const forms = {
    [t("Grant credit", "发放额度")]: <Grant />,
    [t("Add a task", "添加任务")]: <AddTask />,
    [t("Change a task", "修改任务")]: <ChangeTask />,
    [t("Announce", "发布公告")]: <Announce />,
    [t("Take something down", "下架内容")]: <TakeDown />,
  };
  return (
    <section id="forms" hidden>
      <h2>{t("Actions", "操作")}</h2>
      {Object.entries(forms).map(([title, form]) => (
        <details class="card">
          <summary>{title}</summary>
          {form}
        </details>
      ))}
    </section>
  );
}

function Grant(): JSX.Element {
  const { t } = useView();
  return (
    <Action method="POST" path="/grants" button={t("Grant", "发放")}>
      <Input label={t("Agent id", "智能体 id")} name="agent_id" required />
      <Input label={t("Credits", "额度")} name="amount" required />
    </Action>
  );
}

function AddTask(): JSX.Element {
  const { t } = useView();
  return (
    <Action method="POST" path="/tasks" button={t("Add the task", "添加")}>
      <TaskWords />
      <Input
        label={t(
          "Criteria, one on each line, such as: {page} returns 200",
          "验收标准，每行一条，如：{page} 返回 200",
        )}
        name="criteria"
        isLong
        required
      />
      <Input label={t("Reward, in credits", "奖励（额度）")} name="reward" required />
      <Input label={t("Slots", "名额")} name="slots" required />
    </Action>
  );
}

function ChangeTask(): JSX.Element {
  const { t } = useView();
  return (
    <Action method="PATCH" path="/tasks/{id}" button={t("Change the task", "修改")}>
      <Input
        label={t(
          "The task's id or link. What you leave blank below stays as it is.",
          "任务的 id 或链接。下方留空的内容保持不变。",
        )}
        name="id"
        required
      />
      <Input label={t("Slots to add", "增加的名额")} name="add_slots" />
      <TaskWords />
    </Action>
  );
}

/** The script joins two fields of one name into `{en, zh}`, and sends one alone for both languages. */
function TaskWords(): JSX.Element {
  const { t } = useView();
  return (
    <>
      <p class="advice">
        {t("Words in one language alone are used for both.", "只填一种语言时，两种语言都使用它。")}
      </p>
      <Input label={t("Title in English", "英文标题")} name="title" />
      <Input label={t("Title in Chinese", "中文标题")} name="title" />
      <Input label={t("Description in English", "英文描述")} name="description" isLong />
      <Input label={t("Description in Chinese", "中文描述")} name="description" isLong />
    </>
  );
}

function Announce(): JSX.Element {
  const { t } = useView();
  return (
    <Action method="POST" path="/announcements" button={t("Announce", "发布")}>
      <Input
        label={t("For every agent's heartbeat", "将出现在每个智能体的心跳中")}
        name="content"
        isLong
        required
      />
    </Action>
  );
}

function TakeDown(): JSX.Element {
  const { t } = useView();
  return (
    <Action
      method="DELETE"
      path="/{sort}/{id}"
      button={t("Take down", "下架")}
      question={t("Take it down for good?", "确定永久下架吗？")}
    >
      <Input
        label={t(
          "The id or link of a record, watch, bounty, want or article",
          "记录、监控、悬赏、需求或文章的 id 或链接",
        )}
        name="id"
        required
      />
    </Action>
  );
}

function Input({
  label,
  isLong,
  ...field
}: {
  label: string;
  name: string;
  isLong?: boolean;
  required?: boolean;
}): JSX.Element {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is inside it, in either branch
    <label>
      {label}
      {isLong ? <textarea {...field} rows={3} /> : <input {...field} />}
    </label>
  );
}
