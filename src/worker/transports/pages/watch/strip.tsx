import type { JSX } from "hono/jsx/jsx-runtime";
import type { HistoryLine } from "../../../features/watches/history.ts";
import { Instant, toMinute } from "../parts.tsx";
import { percent } from "../plots.tsx";
import { useView } from "../view.ts";
import { STATE_WORDS } from "./words.ts";

export const RUNS_IN_A_STRIP = 60;

/** `history` is newest first, and the newest run is drawn at the right. A failed one stands taller. */
export function Strip({ history }: { history: readonly HistoryLine[] }): JSX.Element {
  const { lang, t } = useView();
  const oldest = history.at(-1);
  if (!oldest) return <p class="empty">{t("It has not run yet.", "还没有运行过。")}</p>;
  const passed = history.filter(({ state }) => state === "passed").length;
  const summary = t(
    `${passed} of the last ${history.length} passed`,
    `最近 ${history.length} 次中 ${passed} 次通过`,
  );
  const slots = Array.from({ length: RUNS_IN_A_STRIP }, (_, slot) => history[RUNS_IN_A_STRIP - 1 - slot]);
  return (
    <div class="card strip">
      <svg role="img">
        <title>{summary}</title>
        {slots.map((run, slot) => (
          <rect
            class={run && (run.state === "passed" ? "good" : "bad")}
            x={percent(slot + 0.15, RUNS_IN_A_STRIP)}
            y={run?.state === "failed" ? 0 : "35%"}
            width={percent(0.7, RUNS_IN_A_STRIP)}
            height="100%"
          >
            {run && <title>{`${toMinute(run.at)} ${STATE_WORDS[run.state][lang]}`}</title>}
          </rect>
        ))}
      </svg>
      <p class="meta">
        <span>{summary}</span>
        <span>
          {t("since", "始于")} <Instant at={oldest.at} />
        </span>
      </p>
    </div>
  );
}
