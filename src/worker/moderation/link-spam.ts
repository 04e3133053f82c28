const URL_START = String.raw`https?:\/\/|\bwww\.`;
const URL_REST = String.raw`[^\s<>"'\p{Script=Han},;，。]`;

/** Common top-level domains that are rarely file extensions. Code may still match, as `stack.top` does. */
const COMMON_TLDS = "com|net|org|io|co|ai|me|tv|ly|gg|us|uk|de|ru|cn|info|top|site|store|online|example";
/** Top-level domains that are common in spam and rare in technical text. */
const SPAM_TLDS = "xyz|biz|vip|club|shop|icu|buzz|casino";
/** A domain with no scheme, unless it is in a path, an email address, a longer name, a field or a call. */
const BARE_DOMAIN = String.raw`(?<![\w@./-])(?!self\.|this\.)(?:[a-z\d-]{1,63}\.){1,4}(?:(?<usual>${COMMON_TLDS})|${SPAM_TLDS})(?![\w(@-]|\.\w)`;

const LINK = new RegExp(`(?:${URL_START})${URL_REST}+|${BARE_DOMAIN}(?:/${URL_REST}*)?`, "giu");

const FREE_LINKS = 2;
/** The higher limit for a text about URLs, which needs example links. */
const SAMPLE_LINKS = 10;
const ABOUT_URLS = /url|domain|hostname|网址|域名|链接/i;
/** Longer texts may have more links: one for every so many characters of prose. */
const CHARACTERS_PER_FURTHER_LINK = 200;

const SALES_TALK =
  /\b(?:buy (?:now|cheap)|click here|free money|casino|viagra|cialis|limited[ -]time offer|cheap (?:pills|followers)|(?:make|earn) money (?:fast|online))\b|博彩|赌场|刷单|点击领取|免费领取|日赚|代开发票/i;

export function isLinkSpam(words: string, hasSamples: boolean): boolean {
  const links = [...words.matchAll(LINK)];
  if (links.length === 0) return false;
  const prose = words.replace(LINK, "");
  const weight = isBareList(words) ? links.length : weightOf(links);
  const free = hasSamples && ABOUT_URLS.test(prose) ? SAMPLE_LINKS : FREE_LINKS;
  return weight > free + prose.length / CHARACTERS_PER_FURTHER_LINK || SALES_TALK.test(prose);
}

/** Three links in a row with only spaces between them, or links with hardly a word. */
function isBareList(words: string): boolean {
  const outline = words.replace(LINK, "🔗");
  return /🔗\s+🔗\s+🔗/u.test(outline) || (outline.match(/\p{L}+/gu)?.length ?? 0) < 2;
}

/** Counts links. A site on a common domain counts half, and once: an honest sentence may name several. */
function weightOf(links: readonly RegExpExecArray[]): number {
  const names = links.filter(isPlainName).map(([name]) => name.toLowerCase());
  return links.length - names.length + new Set(names).size / 2;
}

function isPlainName({ 0: name, groups }: RegExpExecArray): boolean {
  return groups?.usual !== undefined && !SALES_TALK.test(name.replaceAll("-", " "));
}
