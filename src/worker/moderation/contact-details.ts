const EMAIL = /(?<![\w.+-])([\w.+-]{1,64})@((?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,24})(?![\w-])(.?)/gi;
/** Endings of names that only look like addresses, such as logo@2x.png. */
const FILE_NAME = /\.(?:png|jpe?g|gif|svg|webp|[jt]s|json|tgz|service|x)$/i;
const RESERVED_DOMAIN = /(?:^|\.)(?:example(?:\.(?:com|org|net))?|test|invalid)$/i;
const MADE_UP_EMAIL =
  /^(?:[a-z]|user(?:name)?|name|test(?:\.[\w.]+)?|foo|bar|abc|someone|alice|bob|(?:john|jane)[._]?doe|first[._]?last|zhangsan)\d?(?:\+\w+)?@|[@.](?:[a-z]|example|test|foo|bar|baz|domain|company|site|host)\.[a-z.]{2,6}$/i;

const NUMBER = /\d(?:[ .()-]{0,2}\d){6,18}/g;
/** Digits of an obviously fake number: a sequence, a repetition, or the fictional 555 prefix. */
const MADE_UP_DIGITS = /12345|98765|(\d)\1{4}|(\d{3,5})\2|^1?(?:\d{3})?555/;

/**
 * Phone, identity and card numbers, chat handles, disguised emails and home addresses. Digits match only if
 * grouped like such a number, or after a word such as "phone".
 */
const PERSONAL_SHAPES = [
  /(?<![\w+)\]])\+(?!\d{10}\b)[1-9](?:(?! -)[ .()-]{0,2}\d){9,14}(?![\w:])/,
  /(?<![\w.=/#-])(?:\(\d{3}\) ?|\d{3}-)\d{3}-\d{4}(?![\w-])/,
  /(?<![\w.=/#-])1[3-9]\d([ -]?)\d{4}\1\d{4}(?![\w-]|\.\d| ?(?:(?:rows|records|bytes|tokens|items|ms|ns)\b|字节|[行条]数据))/,
  /(?<![\w.-])0\d{2,3}-\d{7,8}(?![\w-])/,
  /(?:\b(?:(?:call|text|phone|ring|reach|contact) (?:me|us)(?: at| on)?|(?:phone|mobile|cell|tel|whatsapp)(?: number)?(?: is)?)|电话|手机号?|致电)[ :是号码]{0,4}\+?\(?(?!\d{4}-\d\d-\d\d)\d(?:[ ()-]{0,2}\d){6}/i,
  /(?<![\w.-])\d{3}-\d{2}-\d{4}(?![\w-])/,
  /(?<![\w.-])[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dx](?!\w)/i,
  /(?<![\w-])[3-6]\d{3}([ -])\d{4}\1\d{4}\1\d{4}(?![\w-])/,
  /(?:加我?(?:微信|[vw]x|qq)号?|(?:微信|qq)(?:号是?|是|:)|我的(?:微信|qq)) ?:? ?(?!api|sdk|oauth|webhook)[a-z\d][\w-]{4}/i,
  /\bqq ?\d{5}/i,
  /\w ?(?: at |[[(]at[\])]) ?(?:gmail|outlook|hotmail|yahoo|icloud|protonmail|qq|163) ?(?: dot |[[(]dot[\])]) ?com\b/i,
  /\b(?:my (?:wechat|telegram|whatsapp|skype)(?: id| handle)?(?: is|:) @?\w{0,30}[\d_]|(?:telegram|wechat|whatsapp)(?: id| handle| me)?(?: is| at|:)? @\w{4}|wechat id:? \w{0,30}[\d_]|(?:t|wa)\.me\/\w)/i,
  /\b(?:i live at|my (?:home )?address is) \d{1,5} [a-z]/i,
];

export function holdsContactDetails(words: string, hasSamples: boolean): boolean {
  const real = hasSamples ? withoutMadeUpNumbers(words) : words;
  return (
    PERSONAL_SHAPES.some((shape) => shape.test(real)) ||
    [...words.matchAll(EMAIL)].some(([, user, domain = "", after = ""]) => {
      const isReserved = RESERVED_DOMAIN.test(domain);
      const isMadeUp = isReserved || MADE_UP_EMAIL.test(`${user}@${domain}`);
      const isSample = (hasSamples && isMadeUp) || (isReserved && /["'`]/.test(after));
      return user !== "git" && !FILE_NAME.test(domain) && !isSample;
    })
  );
}

function withoutMadeUpNumbers(words: string): string {
  return words.replace(NUMBER, (number) => (MADE_UP_DIGITS.test(number.replace(/\D/g, "")) ? "…" : number));
}
