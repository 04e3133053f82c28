import { byId, element, t } from "../shared/dom.ts";
import { readPicked } from "../shared/files.ts";
import type { EvidenceField, FormDraft } from "./draft.ts";

const criteria = byId<HTMLTextAreaElement>("criteria");
const json = byId<HTMLTextAreaElement>("evidence");
const list = byId("entries");

const files = new WeakMap<Element, EvidenceField>();

export function readForm(): FormDraft {
  return { criteria: criteria.value, entries: Array.from(list.children, entryIn), json: json.value };
}

export function fillForm(draft: FormDraft): void {
  criteria.value = draft.criteria;
  json.value = draft.json;
  byId<HTMLDetailsElement>("advanced").open = draft.json !== "";
  list.replaceChildren(...draft.entries.map(rowOf));
}

export function addText(): void {
  const row = rowOf({ key: `text_${list.children.length + 1}`, value: "" });
  list.append(row);
  row.querySelector("textarea")?.focus();
}

/** Puts each file under its name, in place of whatever had that key. If one can't be read, none is added. */
export async function addFiles(picked: readonly File[]): Promise<void> {
  for (const entry of await Promise.all(picked.map(entryOfFile))) {
    const namesake = Array.from(list.children).find((row) => entryIn(row).key === entry.key);
    if (namesake) namesake.replaceWith(rowOf(entry));
    else list.append(rowOf(entry));
  }
}

async function entryOfFile(file: File): Promise<EvidenceField> {
  const { name, text } = await readPicked(file);
  const isText = !/[\0\uFFFD]/.test(text);
  return { key: name, value: isText ? text : { $base64: await base64Of(file) }, file: name };
}

function entryIn(row: Element): EvidenceField {
  const key = row.querySelector("input")?.value.trim() ?? "";
  return { value: row.querySelector("textarea")?.value ?? "", ...files.get(row), key };
}

function rowOf(entry: EvidenceField): HTMLElement {
  const { key, value, file } = entry;
  const asTyped = { spellcheck: false, autocapitalize: "none" };
  const onclick = (): void => {
    row.remove();
    byId("add-text").focus();
    list.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const row = element(
    "li",
    {},
    element("input", { ...asTyped, value: key, ariaLabel: t("Key", "键") }),
    element("button", { type: "button", className: "button quiet", onclick }, t("Remove", "移除")),
    file === undefined
      ? element("textarea", { ...asTyped, value: `${value}`, ariaLabel: t("Text", "文本") })
      : element("small", {}, t(`The file ${file}`, `文件 ${file}`)),
  );
  if (file !== undefined) files.set(row, entry);
  return row;
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve(`${reader.result}`.replace(/^.*,/, ""));
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
