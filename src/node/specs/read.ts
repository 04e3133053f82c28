import { Failure } from "../system/failure.ts";
import { displayPath, parseJsonOrFail } from "../system/files.ts";
import { outlineOf } from "../system/json-outline.ts";
import { FORMATS } from "./formats/registry.ts";
import { JsonNode } from "./json-node.ts";
import { type Markdown, parseMarkdown } from "./markdown/document.ts";
import { plainItems } from "./markdown/plain.ts";
import { nameByPath } from "./names.ts";
import { asksForAcceptance, itemsNamed, itemsWithin, noSuchPart, sectionsSelected } from "./select.ts";
import { allParseAsChecks } from "./sentences.ts";
import type { ParsedSpec, Spec, SpecFile, SpecFormat, SpecItem } from "./spec.ts";

export interface SpecText {
  path: string;
  content: string;
  isJson: boolean;
  /** What follows `#` in `FILE#…`. */
  selector?: string;
}

interface Recognised extends ParsedSpec {
  format: SpecFormat;
}

/** Undefined for JSON of no known format. Text of no known format is read as a plain list. */
export function readSpec({ path, content, isJson, selector }: SpecText): Spec | undefined {
  const file = parseFile(displayPath(path), content, isJson);
  const known = recognise(file);
  if (isJson && !known) return undefined;
  const all = withUniqueIds(known?.items ?? []);
  const spec = { path, isJson, name: known?.name ?? nameByPath(path), format: known?.format };
  const list = file.markdown && listIn(file.markdown, selector);
  const items = known && selected(file, all, selector);
  // If every line parses as a check, read the file as a plain list: a format would drop or join some lines.
  const isAllRead = list !== undefined && allParseAsChecks(list);
  if (items && !isAllRead) {
    refuseHiddenText(file);
    return { ...spec, isCheckList: false, items, ids: all.map(({ id }) => id) };
  }
  if (!list) throw noSuchPart(file, all, `${selector}`);
  const idAt = new Map(all.map(({ line, id }) => [line, id]));
  const listed = withUniqueIds(list.map((item) => ({ ...item, id: idAt.get(item.line) ?? item.id })));
  return {
    ...spec,
    isCheckList: isAllRead && !known,
    section: selector,
    items: listed,
    ids: [...all, ...listed].map(({ id }) => id),
  };
}

function parseFile(file: string, content: string, isJson: boolean): SpecFile {
  if (!isJson) return { file, content, markdown: parseMarkdown(content) };
  return {
    file,
    content,
    json: new JsonNode(parseJsonOrFail(content, file), outlineOf(content, file), file),
  };
}

function recognise(file: SpecFile): Recognised | undefined {
  for (const format of FORMATS) {
    const reading = format.read(file);
    if (reading) return { ...reading, format };
  }
  return undefined;
}

/** The lines of the selection, read as a plain list. Undefined if no section has that name. */
function listIn(markdown: Markdown, selector: string | undefined): SpecItem[] | undefined {
  const sections = selector === undefined ? undefined : sectionsSelected(markdown, selector);
  return sections?.length === 0 ? undefined : plainItems(markdown, sections);
}

/** Undefined if the selector names none of the format's own criteria. */
function selected({ markdown }: SpecFile, items: SpecItem[], selector?: string): SpecItem[] | undefined {
  if (selector === undefined) return items;
  const sections = markdown ? sectionsSelected(markdown, selector) : [];
  const named = itemsNamed(items, selector);
  const found = named.length > 0 ? named : itemsWithin(items, sections);
  if (found.length > 0) return found;
  return asksForAcceptance(selector) && sections.length === 0 ? items : undefined;
}

/** The second scenario titled "Success" is `success-2`. */
function withUniqueIds(items: readonly SpecItem[]): SpecItem[] {
  const written = new Set(items.map(({ id }) => id));
  const counts = new Map<string, number>();
  return items.map((item) => {
    let count = (counts.get(item.id) ?? 0) + 1;
    while (count > 1 && written.has(`${item.id}-${count}`)) count++;
    counts.set(item.id, count);
    return count === 1 ? item : { ...item, id: `${item.id}-${count}` };
  });
}

/** A format finds its criteria by their headings, and would silently miss those inside an open fence. */
function refuseHiddenText({ file, markdown }: SpecFile): void {
  const line = markdown?.unclosedAt;
  if (line === undefined || !markdown?.lines.slice(line).some((rest) => /^#{2,6} /.test(rest))) return;
  throw new Failure(
    `${file}:${line}: this code fence or comment is never closed, so it hides what follows. Close it.`,
  );
}
