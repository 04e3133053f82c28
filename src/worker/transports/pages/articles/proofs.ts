import { Refusal } from "../../../../core/codes/refusal.ts";
import type { Badge } from "../../../../core/lib/badge.ts";
import { read } from "../read.ts";
import { readVerifiedRecord } from "../record/read.ts";
import type { PageContext } from "../serve.tsx";

/** The current verdict of a linked record or watch, shown as a tag beside the link. */
export interface Proof {
  words: string;
  tone: "good" | "bad" | "";
}

/** Undefined where the address is neither a record's nor a watch's. */
export async function proofAt({ pathname }: URL, visit: PageContext): Promise<Proof | undefined> {
  const [, kind, id = ""] = /^\/v1\/(record|watches)\/(\w+)\/?$/.exec(pathname) ?? [];
  if (!kind) return undefined;
  try {
    return await (kind === "record" ? ofRecord : ofWatch)(id, visit);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { words: visit.view.t("not available", "无法获取"), tone: "" };
  }
}

async function ofRecord(id: string, { context, view: { t } }: PageContext): Promise<Proof> {
  const { record, verification } = await readVerifiedRecord(context, id);
  if (!record || !verification.valid) return { words: t("invalid record", "记录无效"), tone: "bad" };
  const { verdict, needs_person, criteria_met, criteria_total } = record.payload;
  if (needs_person) return { words: t("needs a person", "需人工确认"), tone: "" };
  const count = `${criteria_met}/${criteria_total}`;
  return verdict === "pass"
    ? { words: t(`pass ${count}`, `通过 ${count}`), tone: "good" }
    : { words: t(`fail ${count}`, `未通过 ${count}`), tone: "bad" };
}

/** By the badge's colour, so that a link is green only when the badge is. */
async function ofWatch(id: string, visit: PageContext): Promise<Proof> {
  const { t } = visit.view;
  const { color } = await read<Badge>(visit, "get_watch_badge_json", { id });
  if (color === "red") return { words: t("failed", "未通过"), tone: "bad" };
  return color === "brightgreen"
    ? { words: t("passed", "通过"), tone: "good" }
    : { words: t("not confirmed", "未确认"), tone: "" };
}
