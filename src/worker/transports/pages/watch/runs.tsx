import type { JSX } from "hono/jsx/jsx-runtime";
import type { HistoryLine } from "../../../features/watches/history.ts";
import { CodeMeaning, Instant } from "../parts.tsx";
import { useView } from "../view.ts";
import { STATE_WORDS } from "./words.ts";

const MOST_STREAKS = 8;

/** Consecutive runs with the same results, newest first. */
type Streak = [HistoryLine, ...HistoryLine[]];

/** When the runs passed and failed, and why. `history` is newest first. */
export function Runs({ history }: { history: readonly HistoryLine[] }): JSX.Element | null {
  const { t } = useView();
  const streaks = streaksOf(history);
  if (streaks.length === 0) return null;
  return (
    <>
      <ol id="runs" class="card items">
        {streaks.slice(0, MOST_STREAKS).map((streak) => (
          <StreakRow streak={streak} />
        ))}
      </ol>
      {streaks.length > MOST_STREAKS && (
        <p class="empty">
          {t("Earlier runs are in the history as JSON, below.", "更早的运行见下方 JSON 格式的历史。")}
        </p>
      )}
    </>
  );
}

function StreakRow({ streak }: { streak: Streak }): JSX.Element {
  const { lang, t } = useView();
  const [newest, ...older] = streak;
  const oldest = older.at(-1);
  const byCode = Map.groupBy(newest.criteria, ({ code }) => code);
  return (
    <li class={`marked ${newest.state === "passed" ? "good" : "bad"}`}>
      <div>
        {oldest && (
          <>
            <Instant at={oldest.at} /> –{" "}
          </>
        )}
        <Instant at={newest.at} />
        {[...byCode].map(
          ([code, criteria]) =>
            code && (
              <span class="advice">
                {criteria.map(({ n }) => `#${n}`).join(", ")} <CodeMeaning code={code} />
              </span>
            ),
        )}
        <p class="meta">
          <span>{STATE_WORDS[newest.state][lang]}</span>
          {oldest && <span>{t(`${streak.length} runs in a row`, `连续 ${streak.length} 次`)}</span>}
        </p>
      </div>
    </li>
  );
}

function streaksOf(history: readonly HistoryLine[]): Streak[] {
  const findings = ({ criteria }: HistoryLine): string => criteria.map(({ code }) => code).join();
  const streaks: Streak[] = [];
  for (const run of history) {
    const last = streaks.at(-1);
    if (last && findings(last[0]) === findings(run)) last.push(run);
    else streaks.push([run]);
  }
  return streaks;
}
