import { VERDICT_WORDS } from "../../core/signing/display.ts";
import { MOST_NONCES } from "../../core/signing/proof-of-work.ts";
import { element, lang, linkTo, notice, t } from "../shared/dom.ts";
import type { OutOfCredit, SignedReport } from "./api.ts";
import { itemRow } from "./items.ts";

export function verdictNotice(checked: SignedReport): HTMLElement {
  const { ok, verdict, summary } = checked;
  return notice(ok ? "good" : "bad", VERDICT_WORDS[verdict][lang], summary, recordLink(checked));
}

/** Shows a verdict on text that has since been edited: in grey, with only the unmet items. */
export function earlierVerdict(checked: SignedReport): HTMLElement[] {
  const verdict = VERDICT_WORDS[checked.verdict][lang];
  const title = t(`Before your edits: ${verdict}`, `修改之前：${verdict}`);
  const unmet = checked.items.filter(({ met }) => !met).map(itemRow);
  return [
    notice("idle", title, checked.summary, recordLink(checked)),
    element("ol", { className: "items" }, ...unmet),
  ];
}

/** Offers to earn the missing credit by proof of work, unless that is more than one call can earn. */
export function creditNotice(
  { agent_id, balance, price }: OutOfCredit,
  earn: (credits: number) => void,
): HTMLElement {
  const title = t("Out of credit", "额度已用完");
  const lacking = Math.ceil(price - balance);
  const facts = t(
    `A run costs ${price}, and you have ${balance}. The operator can grant credit to ${agent_id}. `,
    `每次运行需要 ${price}，你还有 ${balance}。运营者可以向 ${agent_id} 发放额度。`,
  );
  if (lacking > MOST_NONCES) return notice("warn", title, facts);
  const offer = t(
    "Or your browser can earn it, at a few seconds of computing for each credit.",
    "也可以让浏览器通过计算来赚取，每个额度约需几秒钟。",
  );
  const label = t(`Earn ${lacking === 1 ? "one" : lacking} and run`, `赚取 ${lacking} 个额度并运行`);
  return notice(
    "warn",
    title,
    facts + offer,
    element("button", { className: "button", onclick: () => earn(lacking) }, label),
  );
}

function recordLink({ record }: SignedReport): HTMLElement {
  return linkTo(`/v1/record/${record.id}`, t("Open the signed record", "查看签名记录"), "button quiet");
}
