import type { JSX } from "hono/jsx/jsx-runtime";
import { useView } from "./view.ts";

// Sizes are SVG attributes, since the Content-Security-Policy allows no inline style.

export type Count = readonly [name: string, n: number];

const MOST_BARS = 10;

export function percent(part: number, whole: number): string {
  return `${((100 * part) / (whole || 1)).toFixed(2)}%`;
}

/** The largest totals by name, as bars. */
export function Bars({ counts }: { counts: readonly Count[] }): JSX.Element {
  const { t } = useView();
  const totals = new Map<string, number>();
  for (const [name, n] of counts) totals.set(name, n + (totals.get(name) ?? 0));
  const largest = [...totals].sort(([, a], [, b]) => b - a).slice(0, MOST_BARS);
  if (!largest[0]) return <p class="empty">{t("Nothing yet.", "暂无数据。")}</p>;
  const [, most] = largest[0];
  const others = totals.size - largest.length;
  return (
    <ul class="bars">
      {largest.map(([name, n]) => (
        <li>
          <span>{name}</span>
          <b>{n}</b>
          <svg aria-hidden="true">
            <rect width={percent(n, most)} height="100%" rx="3" />
          </svg>
        </li>
      ))}
      {others > 0 && <li class="empty">{t(`and ${others} more`, `另有 ${others} 项`)}</li>}
    </ul>
  );
}

export interface Column {
  label: string;
  /** The column in words, for a tooltip or a screen reader. */
  description: string;
  good: number;
  bad: number;
}

/** Columns, each with its good part below its bad part. */
export function Columns({ columns }: { columns: readonly Column[] }): JSX.Element {
  const most = Math.max(...columns.map(({ good, bad }) => good + bad));
  return (
    <ol class="card plot">
      {columns.map(({ label, description, good, bad }) => (
        <li>
          <b aria-hidden="true">{good + bad || ""}</b>
          <svg role="img">
            <title>{description}</title>
            <rect class="bad" y={percent(most - good - bad, most)} width="100%" height={percent(bad, most)} />
            <rect class="good" y={percent(most - good, most)} width="100%" height={percent(good, most)} />
          </svg>
          <span aria-hidden="true">{label}</span>
        </li>
      ))}
    </ol>
  );
}

/** Says what each tone of a plot stands for. */
export function Legend({ tones }: { tones: Record<string, string> }): JSX.Element {
  return (
    <ul class="legend">
      {Object.entries(tones).map(([tone, meaning]) => (
        <li class={`swatch ${tone}`}>{meaning}</li>
      ))}
    </ul>
  );
}
