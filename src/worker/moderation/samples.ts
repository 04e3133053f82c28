/** Signs of code or of example data. It matches inside `parseEmail`, but not right after `@` or `.`. */
const ABOUT_DATA =
  /(?<![@.])(?:e-?mail|address|phone|mobile|url|domain|valid|format|convert|\b(?:def|function|examples?|such as)\b|\be\.g\.)|邮箱|邮件|手机号|电话|网址|域名|验证|校验|合法|格式|例如|比如|示例/i;

/** The start of an email address or a phone number. */
const VALUE = String.raw`(?:[\w.+-]{1,64}@|[+(]?\d{3}|\+\d)`;

/** Phrases that offer a value as a real contact, such as "email me". */
const OFFERS = [
  /\b(?:(?:contact|e?mail|call|text|reach|ping|dm|message) (?:me|us)|(?:me|us) at|(?:my|our) (?:e-?mail|address|phone|mobile|number|ssn|card|password))\b/i,
  /请联系|联系(?:我|方式|电话|邮箱)|致电|加我|我的(?:邮箱|手机|电话|密码|身份证)/,
  new RegExp(
    String.raw`(?<!(?:\b(?:an?|the|by)|valid) )\b(?:contact|e?-?mail|call|text|(?:phone|mobile)(?: number)?|tel|reach out|write|questions|(?:send|reply)[\w ]{0,30} to)(?: at| to| is)?:? ${VALUE}`,
    "i",
  ),
  new RegExp(`(?<![把将])(?:联系|电话|手机号?|邮箱|发到)[:是]? ?${VALUE}`),
];

/**
 * Whether made-up values in these texts are there as samples. Being made up is not enough:
 * "mail me at ada@example.com" still offers a contact.
 */
export function isAboutSampleData(texts: readonly string[]): boolean {
  const isInAny = (pattern: RegExp): boolean => texts.some((words) => pattern.test(words));
  return isInAny(ABOUT_DATA) && !OFFERS.some(isInAny);
}
