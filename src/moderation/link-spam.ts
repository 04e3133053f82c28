const LINK = /(?:https?:\/\/|\bwww\.)[^\s<>"'\p{Script=Han},;，。]+/giu;
const FREE_LINKS = 2;
/** A long description may cite more. */
const CHARACTERS_PER_FURTHER_LINK = 200;

const SALES_TALK =
  /\b(?:buy (?:now|cheap)|click here|free money|casino|viagra|cialis|limited[ -]time offer|cheap (?:pills|followers)|(?:make|earn) money (?:fast|online))\b|博彩|赌场|刷单|点击领取|免费领取|日赚|代开发票/i;

export function isLinkSpam(words: string): boolean {
  const links = words.match(LINK)?.length ?? 0;
  if (links === 0) return false;
  const prose = words.replace(LINK, "");
  return links > FREE_LINKS + prose.length / CHARACTERS_PER_FURTHER_LINK || SALES_TALK.test(prose);
}
