import type { JSX } from "hono/jsx/jsx-runtime";
import { paginate } from "../../../../core/lib/paginate.ts";
import { badgeOf, isUnverified, type PinState, pinStateOf } from "../../../features/watches/badge.ts";
import type { HistoryLine } from "../../../features/watches/history.ts";
import type { Watch } from "../../../features/watches/view.ts";
import { Layout } from "../layout.tsx";
import { BadgeOffer, Facts, Heading, Instant, Pages } from "../parts.tsx";
import { read } from "../read.ts";
import type { PageContext } from "../serve.tsx";
import { useView } from "../view.ts";
import { Runs } from "./runs.tsx";
import { RUNS_IN_A_STRIP, Strip } from "./strip.tsx";
import { LISTING_WORDS, PERIOD_WORDS, PIN_WORDS, STATE_WORDS, warningsFor } from "./words.ts";

/** By the badge's colour, so that the page is green only when the badge is. */
const WATCH_TONES = { brightgreen: "good", red: "bad", yellow: "warn", lightgrey: "idle" };
const CRITERION_TONES = { passed: "good", failed: "bad", "never checked": "idle" };

export async function watchPage(visit: PageContext): Promise<JSX.Element> {
  const { id, view } = visit;
  const [watch, { history }] = await Promise.all([
    read<Watch>(visit, "get_watch", { id }),
    read<{ history: HistoryLine[] }>(visit, "get_watch_history", { id, limit: RUNS_IN_A_STRIP }),
  ]);
  const pinState = pinStateOf(watch, history[0]);
  return (
    <Layout title={watch.name}>
      <article class="narrow">
        <Heading above={view.t("Watch", "监控")} title={<bdi>{watch.name}</bdi>} />
        <State watch={watch} pinState={pinState} />
        <section>
          <h2>{view.t("History", "历史")}</h2>
          <Strip history={history} />
          <Runs history={history} />
        </section>
        <Criteria criteria={watch.criteria} />
        <BadgeOffer path={`/v1/watches/${watch.id}`} />
        <Details watch={watch} pinState={pinState} />
      </article>
    </Layout>
  );
}

interface Watched {
  watch: Watch;
  pinState?: PinState;
}

function State({ watch, pinState }: Watched): JSX.Element {
  const { lang, t } = useView();
  const tone = WATCH_TONES[badgeOf(watch, pinState).color];
  const isPinInDoubt = pinState !== undefined && pinState !== "met";
  return (
    <div id="state" class={`card notice ${tone === "good" && isPinInDoubt ? "warn" : tone}`}>
      <p>
        <strong>{STATE_WORDS[watch.state][lang]}</strong>
        {warningsFor(watch, pinState).map((warning) => `${warning[lang]} `)}
      </p>
      {watch.checked_at && (
        <span>
          {t("Last run", "最近运行")} <Instant at={watch.checked_at} />
        </span>
      )}
    </div>
  );
}

function Criteria({ criteria }: Pick<Watch, "criteria">): JSX.Element {
  const { lang, url, t } = useView();
  const { rows, ...paging } = paginate(
    criteria,
    ({ claim, address, missing = "" }) => [claim ?? address, missing],
    url.searchParams,
  );
  return (
    <section>
      <h2>{t("Criteria", "标准")}</h2>
      <Pages {...paging} />
      <ol class="card items">
        {rows.map(({ n, state, kind, claim, address, missing }) => (
          <li class={`marked ${CRITERION_TONES[state]}`}>
            <div>
              <span class="number">#{n}</span>
              {claim ?? address}
              {missing && <span class="reason">{missing}</span>}
              <p class="meta">
                <span>{STATE_WORDS[state][lang]}</span>
                <span>{kind}</span>
              </p>
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Details({ watch: { id, every, created_at, pin, listing }, pinState }: Watched): JSX.Element {
  const { lang, t } = useView();
  const pinRows = pin &&
    pinState && {
      [t("Pinned document", "固定的文档")]: <span class="mono">{pin.url}</span>,
      [t("Its sha256", "其 sha256")]: <span class="mono">{pin.sha256}</span>,
      [t("Compared", "比对结果")]: PIN_WORDS[pinState][lang],
      // "listed" is also the initial state, so hide it while the pin is unverified.
      ...(!(listing === "listed" && isUnverified(pinState)) && {
        [t("Listing", "收录状态")]: LISTING_WORDS[listing][lang],
      }),
    };
  const rows = {
    [t("Runs", "频率")]: PERIOD_WORDS[every][lang],
    [t("Created", "创建于")]: <Instant at={created_at} />,
    ...pinRows,
  };
  return (
    <section>
      <h2>{t("Details", "详细信息")}</h2>
      <Facts rows={Object.entries(rows)} />
      <p class="actions">
        <a href={`/v1/watches/${id}/history`}>{t("The history as JSON", "JSON 格式的历史")}</a>
      </p>
    </section>
  );
}
