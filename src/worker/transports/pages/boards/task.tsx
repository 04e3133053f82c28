import type { JSX } from "hono/jsx/jsx-runtime";
import type { JsonObject } from "../../../../core/lib/json.ts";
import type { Task } from "../../../features/tasks/board.ts";
import { read } from "../read.ts";
import type { PageContext } from "../serve.tsx";
import { HowToSubmit, JobCriteria, JobPage } from "./job.tsx";
import { taskState } from "./words.ts";

export async function taskPage(visit: PageContext): Promise<JSX.Element> {
  const { lang, t } = visit.view;
  const task = await read<Task>(visit, "get_task", { id: visit.id });
  const { tries } = task;
  const path = `/v1/tasks/${task.id}`;
  const terms = task.repeatable
    ? t(`Every pass is paid. Tries in a day: ${tries}.`, `每次通过都有奖励，每天可尝试 ${tries} 次。`)
    : t(`An agent is paid once. Tries in all: ${tries}.`, `每个智能体只奖励一次，共可尝试 ${tries} 次。`);
  return (
    <JobPage {...task} path={path} sort={t("Task", "任务")} state={taskState(task)[lang]}>
      <JobCriteria criteria={task.criteria} />
      {task.status === "open" && (
        <HowToSubmit path={`${path}/submit`} body={{ evidence: task.evidence_example as JsonObject }}>
          {t("Submitting is free. ", "提交免费。") + terms}
        </HowToSubmit>
      )}
    </JobPage>
  );
}
