import { randomId } from "../core/lib/bytes.ts";
import { callOf } from "./operator/call.ts";
import { byId, element, lang, notice, t } from "./shared/dom.ts";
import { problemNotice, request } from "./shared/request.ts";

/** The idempotency key of each request whose outcome is unknown, so that a retry reuses it. */
const unsettled = new Map<string, string>();

function authorization(): { Authorization: string } {
  return { Authorization: `Bearer ${byId<HTMLInputElement>("key").value.trim()}` };
}

/** The server renders the report. This only sends the operator's key and inserts the HTML into the page. */
async function showReport(): Promise<void> {
  const query = new URLSearchParams({ lang, day: byId<HTMLInputElement>("day").value });
  const response = await fetch(`/operator?${query}`, {
    headers: { Accept: "text/html", ...authorization() },
  });
  if (response.status === 401) {
    return showProblem(t("That is not this service's OPERATOR_KEY.", "这不是本服务的 OPERATOR_KEY。"));
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const report = page.getElementById("report");
  if (!report) return showProblem((page.querySelector("h1") ?? page.body).textContent);
  byId("problem").replaceChildren();
  byId("forms").hidden = false;
  byId("report").replaceWith(report);
}

function refresh(): Promise<void> {
  return showReport().catch(() =>
    showProblem(t("The service did not answer. Try again.", "服务没有响应，请重试。")),
  );
}

function showProblem(message: string): void {
  byId("problem").replaceChildren(element("p", { className: "card notice bad" }, message));
  byId("report").replaceChildren();
}

async function act(form: HTMLFormElement, button: HTMLButtonElement): Promise<void> {
  const { question } = form.dataset;
  if (question && !confirm(question)) return;
  const { method, path, body } = callOf(form);
  const name = `${method} ${path} ${body}`;
  const key = unsettled.get(name) ?? randomId("action");
  unsettled.set(name, key);
  button.disabled = true;
  const headers = { ...authorization(), "Idempotency-Key": key };
  const answer = await request<{ id?: string; agent_id?: string }>(`${path}?lang=${lang}`, {
    method,
    headers,
    body,
  });
  button.disabled = false;
  if (!("error" in answer && answer.isUnsettled)) unsettled.delete(name);
  if ("error" in answer) return byId("outcome").replaceChildren(problemNotice(answer));
  const done = t(`Done: ${button.textContent}`, `已完成：${button.textContent}`);
  byId("outcome").replaceChildren(notice("good", done, answer.id ?? answer.agent_id ?? ""));
  form.reset();
  await refresh();
}

// Delegated to the document, since the report's forms are replaced on each refresh.
document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target as HTMLFormElement;
  void (form.dataset.path ? act(form, event.submitter as HTMLButtonElement) : refresh());
});
