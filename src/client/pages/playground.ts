import { VERDICT_WORDS } from "../../signing/display.ts";
import { type Checked, check, type Draft, lint, type Problem } from "./playground/api.ts";
import { itemRow } from "./playground/items.ts";
import { findNonce } from "./playground/work.ts";
import { byId, element, lang, t } from "./shared/dom.ts";

const PAUSE_IN_TYPING_MS = 250;

const form = byId<HTMLFormElement>("playground");
const runButton = byId<HTMLButtonElement>("run");
const [readings, result] = [byId("readings"), byId("result")];

/** Counts edits and runs, so that a slow reading never replaces something newer. */
let turn = 0;
let typing: number | undefined;

function draft(): Draft {
  const [criteria, evidence] = [byId<HTMLTextAreaElement>("criteria"), byId<HTMLTextAreaElement>("evidence")];
  return { criteria: criteria.value, evidence: evidence.value };
}

async function read(): Promise<void> {
  const mine = ++turn;
  const answer = draft().criteria.trim() === "" ? { items: [] } : await lint(draft());
  if (mine !== turn) return;
  readings.replaceChildren(...("error" in answer ? [] : answer.items.map(itemRow)));
  result.replaceChildren(...("error" in answer ? [problemNotice(answer)] : []));
}

async function run(nonce?: string): Promise<void> {
  turn++;
  clearTimeout(typing);
  runButton.disabled = true;
  result.replaceChildren(notice("idle", t("Checking…", "检查中…"), ""));
  const answer = await check(draft(), nonce);
  runButton.disabled = false;
  if (!("error" in answer)) showVerdict(answer);
  else if (answer.error === "payment_required" && answer.agent_id) offerWork(answer.agent_id);
  else result.replaceChildren(problemNotice(answer));
  result.scrollIntoView({ block: "nearest" });
}

function showVerdict({ ok, verdict, summary, items, record, billing }: Checked): void {
  const href = withPickedLang(`/v1/record/${record.id}`);
  const link = element("a", { className: "button quiet", href }, t("Open the signed record", "查看签名记录"));
  readings.replaceChildren(...items.map(itemRow));
  result.replaceChildren(notice(ok ? "good" : "bad", VERDICT_WORDS[verdict][lang], summary, link));
  byId("balance").textContent = t(`Credit left: ${billing.balance}`, `剩余额度：${billing.balance}`);
}

function offerWork(agentId: string): void {
  const button = element(
    "button",
    { className: "button", type: "button" },
    t("Earn one and run", "赚取额度并运行"),
  );
  const tasks = element("a", { href: withPickedLang("/tasks") }, t("Or do a task", "或者做个任务"));
  button.addEventListener("click", async () => {
    button.disabled = runButton.disabled = true;
    const progress = element("span", { className: "meta", ariaHidden: "true" });
    result.replaceChildren(notice("idle", t("Working…", "计算中…"), "", progress));
    const nonce = await findNonce(agentId, (hashes) => {
      progress.textContent = t(
        `${hashes.toLocaleString(lang)} hashes`,
        `已计算 ${hashes.toLocaleString(lang)} 次`,
      );
    });
    await run(nonce);
  });
  const explanation = t(
    "Your browser can earn another credit with a few seconds of computing.",
    "让浏览器计算几秒钟，就能再赚 1 个额度。",
  );
  result.replaceChildren(notice("warn", t("Out of credit", "额度已用完"), explanation, button, tasks));
}

function problemNotice({ message, next }: Problem): HTMLElement {
  return notice("warn", message, next.join(" "));
}

function notice(tone: string, title: string, body: string, ...actions: HTMLElement[]): HTMLElement {
  const words = element("p", {}, element("strong", {}, title), body);
  return element("div", { className: `notice ${tone}` }, words, ...actions);
}

function withPickedLang(path: string): string {
  return new URLSearchParams(location.search).has("lang") ? `${path}?lang=${lang}` : path;
}

form.addEventListener("input", () => {
  clearTimeout(typing);
  typing = window.setTimeout(read, PAUSE_IN_TYPING_MS);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  void run();
});
runButton.disabled = false;
void read();
