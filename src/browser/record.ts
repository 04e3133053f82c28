import { INVALID_TITLE, INVALID_WORDS } from "../core/signing/display.ts";
import { fieldsOnPage } from "../core/signing/display-page.ts";
import type { PublicJwk } from "../core/signing/keys.ts";
import type { SignedRecord } from "../core/signing/payload.ts";
import { verifyRecord } from "../core/signing/verify.ts";
import { byId, lang, markedLine, t } from "./shared/dom.ts";
import { type PickedFile, readPicked } from "./shared/files.ts";

type Comparisons = typeof import("./compare.ts");
type Compare = (file: PickedFile, comparisons: Comparisons) => HTMLElement;

const COMPARISONS_URL = "/assets/compare.js";

async function verifyPage(): Promise<void> {
  const [record, { keys }] = await Promise.all([
    fetchJson<SignedRecord>(`${location.pathname}?format=json`),
    fetchJson<{ keys: PublicJwk[] }>("/.well-known/jwks.json"),
  ]);
  const verification = await verifyRecord(record, keys);
  if (!verification.valid) return showInvalid(INVALID_WORDS[verification.reason][lang]);
  if (!pageShows(record)) {
    return showInvalid(
      t(
        "This page differs from what was signed. Trust nothing below: save a copy and verify it offline.",
        "此页面与已签名的内容不一致。请勿相信下方任何内容，请保存副本后离线验证。",
      ),
    );
  }
  showState("valid", t("Signature verified in your browser.", "签名已在你的浏览器中验证通过。"));
  const { payload } = record;
  const { subjects = [] } = payload;
  offerComparison("criteria-file", "criteria-comparison", (file, { compareCriteria }) =>
    compareCriteria(file, payload),
  );
  if (subjects.length > 0)
    offerComparison("files", "comparison", (file, { compareFile }) => compareFile(file, subjects));
}

async function fetchJson<Value>(path: string): Promise<Value> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
}

/** Whether the page's fields are exactly those that the signed record gives for this page and language. */
function pageShows(record: SignedRecord): boolean {
  const unseen = fieldsOnPage(record, lang, new URLSearchParams(location.search)).fields;
  for (const { dataset, textContent } of document.querySelectorAll<HTMLElement>("[data-field]")) {
    const name = dataset.field ?? "";
    if (unseen.get(name) !== textContent) return false;
    unseen.delete(name);
  }
  return unseen.size === 0 && location.pathname.includes(record.id);
}

function showState(state: "valid" | "invalid" | "unverified", message: string): void {
  byId("record").dataset.state = state;
  byId("signature").textContent = message;
}

function showInvalid(reason: string): void {
  showState("invalid", reason);
  byId("verdict").className = "bad";
  byId("verdict").firstElementChild?.replaceChildren(INVALID_TITLE[lang]);
  document.title = INVALID_TITLE[lang];
}

function offerComparison(pickerId: string, outputId: string, compare: Compare): void {
  const picker = byId<HTMLInputElement>(pickerId);
  picker.disabled = false;
  picker.addEventListener("change", async () => {
    const lines = Array.from(picker.files ?? [], (file) => lineAbout(file, compare));
    byId(outputId).replaceChildren(...(await Promise.all(lines)));
  });
}

async function lineAbout(file: File, compare: Compare): Promise<HTMLElement> {
  try {
    return compare(await readPicked(file), await import(COMPARISONS_URL));
  } catch {
    const { name } = file;
    return markedLine(
      "warn",
      t(`${name} was not compared. Reload, and pick it again.`, `未能比对 ${name}，请刷新后重新选择。`),
    );
  }
}

showState("unverified", t("Verifying the signature…", "正在验证签名…"));
verifyPage().catch(() =>
  showState(
    "unverified",
    t(
      "Your browser could not verify the signature. Reload over HTTPS, or save a copy and verify it offline.",
      "你的浏览器未能验证签名。请通过 HTTPS 重新加载，或保存副本后离线验证。",
    ),
  ),
);
