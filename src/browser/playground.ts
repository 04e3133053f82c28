import { sha256 } from "../core/lib/bytes.ts";
import { check, lint, type OutOfCredit, type SignedReport } from "./playground/api.ts";
import type { FormDraft } from "./playground/draft.ts";
import { addFiles, addText, fillForm, readForm } from "./playground/form.ts";
import { itemRow } from "./playground/items.ts";
import { recall, remember } from "./playground/memory.ts";
import { creditNotice, earlierVerdict, verdictNotice } from "./playground/notices.ts";
import { findNonce } from "./playground/work.ts";
import { byId, element, lang, notice, t } from "./shared/dom.ts";
import { problemNotice } from "./shared/request.ts";

const PAUSE_IN_TYPING_MS = 250;

/** The last verdict, and the digest of the draft that it is about. */
interface Run {
  digest: string;
  checked: SignedReport;
}

const form = byId<HTMLFormElement>("playground");
const fields = byId<HTMLFieldSetElement>("fields");
const picker = byId<HTMLInputElement>("add-files");
const readings = byId("readings");
const status = byId("status");
const result = byId("result");

/** Incremented on each edit, refresh and run, so that a slow lint response never replaces something newer. */
let generation = 0;
let debounceTimer: number | undefined;

function digestOf(draft: FormDraft): string {
  return sha256(JSON.stringify(draft));
}

/** Shows the last verdict if the form is unchanged since then, and otherwise the form's lint result. */
async function refresh(): Promise<void> {
  const startedAt = ++generation;
  const draft = readForm();
  const run = recall<Run>("run");
  if (run) {
    const { checked, digest } = run;
    const { balance } = checked.billing;
    byId("balance").textContent = t(`Credit left: ${balance}`, `剩余额度：${balance}`);
    const isCurrent = digest === digestOf(draft);
    result.replaceChildren(...(isCurrent ? [verdictNotice(checked)] : earlierVerdict(checked)));
    if (isCurrent) return showReadings(checked.items.map(itemRow));
  }
  const answer = draft.criteria.trim() === "" ? { items: [] } : await lint(draft);
  if (startedAt !== generation) return;
  if ("error" in answer) showReadings([], problemNotice(answer));
  else showReadings(answer.items.map(itemRow));
}

function showReadings(rows: HTMLElement[], ...notices: HTMLElement[]): void {
  readings.replaceChildren(...rows);
  status.replaceChildren(...notices);
}

/** Disables the form during a run, so that a verdict never appears beside text that was not checked. */
function beginWork(title: string, ...progress: HTMLElement[]): void {
  generation++;
  clearTimeout(debounceTimer);
  fields.disabled = true;
  const run = recall<Run>("run");
  result.replaceChildren(...(run && run.digest !== digestOf(readForm()) ? earlierVerdict(run.checked) : []));
  status.replaceChildren(notice("idle", title, "", ...progress));
}

async function run(nonces?: string[]): Promise<void> {
  const draft = readForm();
  beginWork(t("Checking…", "检查中…"));
  remember("draft", draft);
  const answer = await check(draft, nonces);
  fields.disabled = false;
  byId("run").focus({ preventScroll: true });
  if (!("error" in answer)) {
    remember("run", { digest: digestOf(draft), checked: answer });
    await refresh();
  } else if (answer.error === "payment_required") {
    const refusal = answer as OutOfCredit;
    status.replaceChildren(creditNotice(refusal, (credits) => void earnAndRun(refusal.agent_id, credits)));
  } else status.replaceChildren(problemNotice(answer));
  ("error" in answer ? status : result).scrollIntoView({ block: "nearest" });
}

async function earnAndRun(agentId: string, credits: number): Promise<void> {
  const progress = element("span", { className: "meta", ariaHidden: "true" });
  beginWork(t("Working…", "计算中…"), progress);
  const nonces: string[] = [];
  const showProgress = (hashes: number): void => {
    const [place, count] = [`${nonces.length + 1}/${credits}`, hashes.toLocaleString(lang)];
    progress.textContent = t(`${place}: ${count} hashes`, `${place}：已计算 ${count} 次`);
  };
  while (nonces.length < credits) nonces.push(await findNonce(agentId, showProgress));
  await run(nonces);
}

function edited(): void {
  generation++;
  remember("draft", readForm());
  clearTimeout(debounceTimer);
  debounceTimer = window.setTimeout(refresh, PAUSE_IN_TYPING_MS);
}

async function takeFiles(files: File[]): Promise<void> {
  const refuse = (why: string): void =>
    status.replaceChildren(notice("warn", t("No file was added.", "未添加文件。"), why));
  if (files.reduce((bytes, { size }) => bytes + size, 0) > Number(form.dataset.mostBytes)) {
    return refuse(t("That is more than one check can take.", "超过了一次检查所能接受的大小。"));
  }
  try {
    await addFiles(files);
    edited();
  } catch {
    refuse(
      t("One could not be read. Pick files, not a folder.", "有一项无法读取。请选择文件，而不是文件夹。"),
    );
  }
}

form.addEventListener("input", ({ target }) => target === picker || edited());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  void run();
});
form.addEventListener("dragover", (event) => event.preventDefault());
form.addEventListener("drop", (event) => {
  const files = Array.from(event.dataTransfer?.files ?? []);
  if (files.length === 0) return;
  event.preventDefault();
  if (!fields.disabled) void takeFiles(files);
});
picker.addEventListener("change", async () => {
  await takeFiles(Array.from(picker.files ?? []));
  picker.value = "";
});
byId("add-text").addEventListener("click", addText);
byId("clear").addEventListener("click", () => {
  fillForm({ criteria: "", entries: [{ key: "log", value: "" }], json: "" });
  remember("run", null);
  result.replaceChildren();
  edited();
});

fillForm(recall<FormDraft>("draft") ?? JSON.parse(form.dataset.sample as string));
fields.disabled = false;
void refresh();
