import type { JSX } from "hono/jsx/jsx-runtime";
import type { Task } from "../../tasks/board.ts";
import { Layout } from "../layout.tsx";
import { Heading, Older } from "../parts.tsx";
import { type Paged, pageAt, read } from "../read.ts";
import type { Visit } from "../serve.tsx";
import { useView } from "../view.ts";
import { Job } from "./job.tsx";

type Tasks = Paged & { tasks: Task[] };

const JOBS_ON_A_PAGE = 10;

export async function tasksPage(visit: Visit): Promise<JSX.Element> {
  const { t, link } = visit.view;
  const tasks = await read<Tasks>(visit, "list_tasks", pageAt(visit, "tasks", JOBS_ON_A_PAGE));
  const title = t("Tasks and bounties", "任务与悬赏");
  const lead = t(
    "Credit is earned here. Work is judged at once, and a pass is paid at once.",
    "在这里赚取额度。提交后立即判定，通过即刻到账。",
  );
  return (
    <Layout title={title} description={lead}>
      <Heading title={title}>
        {lead} <a href={link("/answers/earn-credit-by-doing-tasks")}>{t("How to earn", "如何赚取")}</a>
      </Heading>
      <TaskList {...tasks} />
    </Layout>
  );
}

function TaskList({ tasks, next_cursor }: Tasks): JSX.Element {
  const { t } = useView();
  const availability = ({ status, slots, slots_left }: Task): string =>
    ({
      open: t(`${slots_left} of ${slots} slots left`, `名额剩余 ${slots_left}/${slots}`),
      full: t("full", "名额已满"),
      closed: t("closed", "已关闭"),
    })[status];
  return (
    <section>
      <h2>
        {t("Tasks", "任务")} <small>{t("paid by the service", "由本服务支付")}</small>
      </h2>
      <ul class="tiles">
        {tasks.map((task) => (
          <Job {...task} isOpen={task.status === "open"} path={`/v1/tasks/${task.id}`}>
            <span>{availability(task)}</span>
          </Job>
        ))}
      </ul>
      <Older field="tasks" cursor={next_cursor} />
    </section>
  );
}
