import { type Text, text } from "../../core/lib/text.ts";
import { holdsContactDetails } from "./contact-details.ts";
import { holdsCredential } from "./credentials.ts";
import { isLinkSpam } from "./link-spam.ts";
import { isAboutSampleData } from "./samples.ts";
import { holdsThreat } from "./threats.ts";

export interface Abuse {
  reason: string;
  isIn(words: string, hasSamples: boolean): boolean;
  /** Completes the message "…it seems to hold <what>". */
  what: Text;
  fix: Text;
}

const ABUSES: readonly Abuse[] = [
  {
    reason: "credential",
    isIn: holdsCredential,
    what: text("a password, key or token", "密码、密钥或令牌"),
    fix: text(
      "Write a stand-in such as <API_KEY> in its place, and send it again. If it was real, replace it.",
      "请用 <API_KEY> 之类的占位符代替它后重新发送。如果它是真实的，请更换。",
    ),
  },
  {
    reason: "contact_details",
    isIn: holdsContactDetails,
    what: text("personal contact details", "个人联系方式"),
    fix: text(
      "Remove email addresses, phone numbers, chat handles and identity numbers, and send it again.",
      "请删去邮箱、电话、聊天账号和证件号码后重新发送。",
    ),
  },
  {
    reason: "threat",
    isIn: holdsThreat,
    what: text("a threat", "威胁"),
    fix: text("Say what you need without talk of harming anyone.", "请只说明你的需要，不要涉及伤害他人。"),
  },
  {
    reason: "link_spam",
    isIn: isLinkSpam,
    what: text("link spam", "垃圾链接"),
    fix: text(
      "Keep to two links and no advertising, and send it again.",
      "请最多保留两个链接、去掉广告后重新发送。",
    ),
  },
];

/** The first reason why these texts may not be published, if there is one. */
export function findAbuse(texts: readonly string[]): Abuse | undefined {
  const plain = texts.map(normalise);
  const hasSamples = isAboutSampleData(plain);
  return ABUSES.find(({ isIn }) => plain.some((words) => isIn(words, hasSamples)));
}

/** Normalises full-width forms, invisible characters and extra spaces, which could hide a match. */
function normalise(words: string): string {
  return words
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[^\S\n]+/g, " ");
}
