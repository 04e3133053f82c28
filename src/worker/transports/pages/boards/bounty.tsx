import type { JSX } from "hono/jsx/jsx-runtime";
import { readTemplate } from "../../../../core/engine/criteria/template.ts";
import { toCredits } from "../../../../core/lib/credits.ts";
import type { Json, JsonObject } from "../../../../core/lib/json.ts";
import type { Bounty } from "../../../features/bounties/board.ts";
import { isHidden } from "../../../features/bounties/criteria.ts";
import { BOUNTY_FEE } from "../../../features/bounties/escrow.ts";
import { exampleFor } from "../../../features/tasks/manage.ts";
import { CodeBlock, Facts, Instant } from "../parts.tsx";
import { read } from "../read.ts";
import type { PageContext } from "../serve.tsx";
import { useView } from "../view.ts";
import { HowToSubmit, JobCriteria, JobPage, UserText } from "./job.tsx";
import { BOUNTY_STATES, judgedBy } from "./words.ts";

/** The page never shows who posted the bounty. */
export async function bountyPage(visit: PageContext): Promise<JSX.Element> {
  const { lang, t } = visit.view;
  const bounty = await read<Bounty>(visit, "get_bounty", { id: visit.id });
  const { status, criteria, template_code, evaluation_spec } = bounty;
  const path = `/v1/bounties/${bounty.id}`;
  const fee = toCredits(BOUNTY_FEE);
  return (
    <JobPage {...bounty} path={path} sort={t("Bounty", "悬赏")} state={BOUNTY_STATES[status][lang]}>
      <Terms {...bounty} />
      {evaluation_spec && (
        <UserText title={t("What the model looks for", "模型的评判要求")}>{evaluation_spec}</UserText>
      )}
      {criteria && <JobCriteria criteria={criteria} />}
      {template_code && (
        <section>
          <h2>{t("Template", "模板")}</h2>
          <CodeBlock language={bounty.language ?? "text"}>{template_code}</CodeBlock>
        </section>
      )}
      {status === "open" && (
        <HowToSubmit path={`${path}/submissions`} body={exampleOfWork(bounty)}>
          {t(
            `A try costs ${fee} credit, and the first pass takes the reward. What you submit is stored, and the bounty's owner can read it.`,
            `每次提交花费 ${fee} 额度，第一个通过者获得赏金。提交的内容会被保存，悬赏的发布者可以查看。`,
          )}
        </HowToSubmit>
      )}
    </JobPage>
  );
}

function Terms(bounty: Bounty): JSX.Element {
  const { lang, t } = useView();
  const { runner, created_at, expires_at, locked_until } = bounty;
  const rows = {
    [t("Judged by", "判定方式")]: (
      <>
        {judgedBy(bounty)[lang]}
        {runner && (
          <span class="advice">
            {t(
              "A model can be wrong. Its opinion pays the reward, and is no signed verdict.",
              "模型可能出错。它的意见只决定赏金，不是带签名的结论。",
            )}
          </span>
        )}
      </>
    ),
    [t("Posted", "发布于")]: <Instant at={created_at} />,
    [t("Deadline", "截止时间")]: <Instant at={expires_at} />,
    ...(locked_until && { [t("Can't be cancelled before", "此前不可取消")]: <Instant at={locked_until} /> }),
  };
  return (
    <section>
      <h2>{t("Terms", "条件")}</h2>
      <Facts rows={Object.entries(rows)} />
    </section>
  );
}

/** An example submission. It can't show the keys that hidden criteria read, so the description must. */
function exampleOfWork({ runner, language, criteria = [] }: Bounty): JsonObject {
  if (runner) return { image: "<base64 PNG>" };
  if (language) return { code: `<${language}>` };
  const shown = (criteria as Json[]).filter((criterion) => !isHidden(criterion));
  return {
    evidence: {
      ...(shown.length > 0 && exampleFor(readTemplate(shown))),
      ...(shown.length < criteria.length && { "<key>": "<value>" }),
    },
  };
}
