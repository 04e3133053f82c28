import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import type * as z from "zod";
import type { ListedBounty } from "../../../features/bounties/board.ts";
import { recentAnnouncements } from "../../../features/heartbeat/announcements.ts";
import type { Task } from "../../../features/tasks/board.ts";
import type { wantListSchema } from "../../../features/wants/store.ts";
import { requireOperator } from "../../../operations/access.ts";
import { taskState } from "../boards/words.ts";
import { type Paged, read } from "../read.ts";
import type { PageContext } from "../serve.tsx";
import { useView } from "../view.ts";
import { Action } from "./action.tsx";
import { Table } from "./table.tsx";

const NEWEST = { limit: 100 };

/** Lists the published wants, bounties, tasks and announcements, each with a button to remove or close it. */
export async function readPublished(visit: PageContext): Promise<JSX.Element> {
  const { lang, t, link } = visit.view;
  requireOperator(visit.request.raw.headers, visit.context.settings);
  const [tasks, wants, bounties, announcements] = await Promise.all([
    read<Paged & { tasks: Task[] }>(visit, "list_tasks", NEWEST),
    read<z.output<typeof wantListSchema>>(visit, "list_wants", NEWEST),
    read<Paged & { bounties: ListedBounty[] }>(visit, "list_bounties", { ...NEWEST, status: "open" }),
    recentAnnouncements(visit.context),
  ]);
  const remove = (path: string, button = t("Take down", "下架")): Child => (
    <Action
      method="DELETE"
      path={path}
      button={button}
      question={t("This can't be undone. Go on?", "此操作无法撤销，确定继续吗？")}
    />
  );
  const taskRows = tasks.tasks.map(
    (task): Row => [
      <>
        <a href={link(`/v1/tasks/${task.id}`)}>{task.title}</a>
        <span class="meta">{`${task.id} · ${taskState(task)[lang]}`}</span>
      </>,
      <OpenOrClose {...task} />,
    ],
  );
  const bountyRows = bounties.bounties.map(
    ({ id, title }): Row => [<a href={link(`/v1/bounties/${id}`)}>{title}</a>, remove(`/bounties/${id}`)],
  );
  return (
    <>
      <List
        title={t("Wants", "需求")}
        cursor={wants.next_cursor}
        rows={wants.recent.map(({ id, want }) => [want, remove(`/wants/${id}`)])}
      />
      <List title={t("Open bounties", "进行中的悬赏")} cursor={bounties.next_cursor} rows={bountyRows} />
      <List title={t("Tasks", "任务")} cursor={tasks.next_cursor} rows={taskRows} />
      <List
        title={t("Announcements in the heartbeat", "心跳中的公告")}
        rows={announcements.map(({ id, content }) => [
          content,
          remove(`/announcements/${id}`, t("Withdraw", "撤回")),
        ])}
      />
    </>
  );
}

type Row = [words: Child, action: Child];

function List({ title, cursor, rows }: { title: string; cursor?: string | null; rows: Row[] }): JSX.Element {
  const { t } = useView();
  return (
    <section>
      <h2>
        {title}{" "}
        {cursor && <small>{t(`only the newest ${rows.length}`, `仅列出最新的 ${rows.length} 条`)}</small>}
      </h2>
      {rows.length === 0 && <p class="empty">{t("None.", "暂无。")}</p>}
      <Table head={[t("Newest first", "从新到旧"), t("Action", "操作")]} rows={rows} />
    </section>
  );
}

function OpenOrClose({ id, status }: Task): JSX.Element {
  const { t } = useView();
  const isClosed = status === "closed";
  return (
    <Action
      method="PATCH"
      path={`/tasks/${id}`}
      button={isClosed ? t("Reopen", "重新开放") : t("Close", "关闭")}
    >
      <input type="hidden" name="status" value={isClosed ? "open" : "closed"} />
    </Action>
  );
}
