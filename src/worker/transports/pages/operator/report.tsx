import type { JSX } from "hono/jsx/jsx-runtime";
import type * as z from "zod";
import { DAY, utcDay } from "../../../../core/lib/time.ts";
import type { visitsSchema } from "../../../features/visits/read.ts";
import type { Mismatch } from "../../../ledger/audit.ts";
import type { dayStatsSchema } from "../../../records/stats.ts";
import { Bars, type Column, Columns, type Count, Legend } from "../plots.tsx";
import { read } from "../read.ts";
import type { PageContext } from "../serve.tsx";
import { useView } from "../view.ts";
import { readPublished } from "./published.tsx";
import { Table } from "./table.tsx";

type Audit = { ok: boolean; mismatches: Mismatch[] };
type Stats = { days: z.output<typeof dayStatsSchema>[] };
type Visits = z.output<typeof visitsSchema>;

const DAYS = 14;

export async function readReport(visit: PageContext): Promise<JSX.Element> {
  const [audit, stats, visits, published] = await Promise.all([
    read<Audit>(visit, "get_audit"),
    read<Stats>(visit, "get_stats", { days: DAYS }),
    read<Visits>(visit, "get_visits", { day: visit.request.query("day") ?? "" }),
    readPublished(visit),
  ]);
  return (
    <>
      <AuditSection {...audit} />
      {published}
      <StatsSection {...stats} now={visit.context.now} />
      <VisitsSection {...visits} />
    </>
  );
}

function AuditSection({ ok, mismatches }: Audit): JSX.Element {
  const { t } = useView();
  const { length } = mismatches;
  return (
    <section>
      <h2>{t("Audit", "对账")}</h2>
      <div class={`card notice ${ok ? "good" : "bad"}`}>
        <p>
          <strong>
            {ok ? t("The books balance", "账目平衡") : t(`Mismatches: ${length}`, `有 ${length} 处不一致`)}
          </strong>
          {t(
            "Every balance and escrow was recomputed from the ledger.",
            "所有余额和托管金额均已按账本重新计算。",
          )}
          {!ok && t(" At most 100 of each kind are counted.", "每类最多统计 100 处。")}
        </p>
      </div>
      <Table
        head={[t("What", "项目"), "id", t("Recomputed", "重算值"), t("Stored", "存储值")]}
        rows={mismatches.map(({ kind, id, expected, actual }) => [kind, id, expected, actual])}
      />
    </section>
  );
}

function StatsSection({ days, now }: Stats & { now: number }): JSX.Element {
  const { t } = useView();
  const columns = Array.from({ length: DAYS }, (_, index): Column => {
    const day = utcDay(now - (DAYS - 1 - index) * DAY);
    const { checks = 0, passed = 0 } = days.find((stats) => stats.day === day) ?? {};
    const description = t(`${day}: ${passed} of ${checks} passed`, `${day}：${checks} 次中 ${passed} 次通过`);
    return { label: day.slice(8), description, good: passed, bad: checks - passed };
  });
  const checks = days.reduce((sum, day) => sum + day.checks, 0);
  const rate = Math.floor((100 * days.reduce((sum, day) => sum + day.passed, 0)) / checks);
  return (
    <section>
      <h2>
        {t("Checks", "检查")}{" "}
        <small>
          {checks === 0
            ? t(`none in ${DAYS} days`, `${DAYS} 天内没有检查`)
            : t(`${checks} in ${DAYS} days, ${rate}% passed`, `${DAYS} 天共 ${checks} 次，通过率 ${rate}%`)}
        </small>
      </h2>
      <Legend tones={{ good: t("Passed", "通过"), bad: t("Failed", "未通过") }} />
      <Columns columns={columns} />
      <Rankings
        counts={{
          [t("Kinds", "检查类型")]: days.flatMap(({ kinds }) => Object.entries(kinds)),
          [t("Failure codes", "失败原因")]: days.flatMap(({ failure_codes }) =>
            Object.entries(failure_codes),
          ),
          [t("Sentences not read", "未能解读的句子")]: days.flatMap(({ unreadable }) =>
            unreadable.map(({ sentence, n }): Count => [sentence, n]),
          ),
        }}
      />
    </section>
  );
}

function VisitsSection({ day, total, counters }: Visits): JSX.Element {
  const { t } = useView();
  const by = (field: "kind" | "country" | "colo"): Count[] =>
    counters.map((counter) => [counter[field], counter.n]);
  return (
    <section>
      <h2>
        {t("Visits", "访问")} <small>{t(`${total} on ${day}`, `${day} 共 ${total} 次`)}</small>
      </h2>
      <Rankings
        counts={{
          [t("Clients", "客户端类型")]: by("kind"),
          [t("Countries", "国家或地区")]: by("country"),
          [t("Data centres", "数据中心")]: by("colo"),
        }}
      />
      <Table
        head={["User-Agent", t("Last path", "最近路径"), t("Visits", "次数")]}
        rows={counters.map(({ user_agent, last_path, n }) => [user_agent, last_path, n])}
      />
    </section>
  );
}

function Rankings({ counts }: { counts: Record<string, Count[]> }): JSX.Element {
  return (
    <div class="columns rankings">
      {Object.entries(counts).map(([title, ranked]) => (
        <div>
          <h3>{title}</h3>
          <Bars counts={ranked} />
        </div>
      ))}
    </div>
  );
}
