/** Secrets whose shape gives them away. Every repetition is bounded or anchored, so matching is linear. */
const SECRET_SHAPES = [
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY/,
  /(?<![\w-])sk-(?:[a-z]{2,8}\d{0,2}-){0,2}(?=[\w-]{0,60}[A-Z\d]|[a-z]{20})[\w-]{0,60}?[A-Za-z\d]{16}/,
  /(?<![\w-])[sr]k_(?:live|test)_[A-Za-z\d]{16}/,
  /(?<![\w-])(?:gh[pousr]|npm|hf)_[A-Za-z\d]{20}/,
  /(?<![\w-])(?:github_pat_|glpat-|pypi-AgE|AIza)[\w-]{20}/,
  /(?<![\w-])(?:AKIA|ASIA)[A-Z\d]{16}\b/,
  /(?<![\w-])LTAI[A-Za-z\d]{12}/,
  /(?<![\w-])xox[abeprs]-[\w-]{10}/,
  /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]{8}/,
  /hooks\.slack\.com\/services\/T\w{5,20}\/B\w{5,20}\/\w{16}/,
  /\b(?:Bearer|Basic) (?=[\w.~+/-]{0,60}\d)[\w.~+/-]{20}/,
];

const URL_PASSWORD = /:\/\/[^\s/:@]{0,64}:([^\s/@]{1,128})@/g;

const SECRET_NAME =
  /pass(?:word|wd|phrase|code)|pwd|secret(?:[ _-]?(?:access[ _-]?)?key)?|(?:api|access|private|agent)[ _-]?key|token|密码|口令|密钥|秘钥|令牌/;
/** Matches `password: x` or "token is x". Captures the name, the value and the character after it. */
const ASSIGNED_SECRET = new RegExp(
  String.raw`(${SECRET_NAME.source})["']?(?: {0,3}(?:[:=]|是|为) {0,3}| is:? |(?<=\p{Script=Han}) ?)["'\x60]?([\w!@#$%^&*+/=.~-]{6,200})(.?)`,
  "giu",
);

/** Values that aren't secrets: placeholders ($TOKEN, xxx), and names of algorithms or types (sha256). */
const NOT_A_SECRET =
  /^(?:[$%*<{]|x{3}|your|example|changeme|redacted|pass(?:word)?$|secret$|(?:process\.)?env\b|os\.|sha-?\d|md5|base\d|argon|pbkdf|aes|rsa|[ehr]s\d{3}|ed25519|utf-?\d|oauth|u?int\d|erc-?\d|\d+-[a-z])/i;

const PASSWORD_NAME = /^(?:pass|pwd|密码|口令)/i;
const MADE_UP_PASSWORD = /^(?:abc|p[a@]ssw[o0]rd|qwerty|test|12345)/i;

export function holdsCredential(words: string, hasSamples: boolean): boolean {
  return (
    SECRET_SHAPES.some((shape) => shape.test(words)) ||
    [...words.matchAll(URL_PASSWORD)].some(([, password = ""]) => !NOT_A_SECRET.test(password)) ||
    [...words.matchAll(ASSIGNED_SECRET)].some(([, name = "", value = "", after = ""]) => {
      const isSample = hasSamples && PASSWORD_NAME.test(name) && MADE_UP_PASSWORD.test(value);
      return !isSample && isSecret(name, value, after);
    })
  );
}

/** `password: hunter2` is a secret. `password: string`, `token = read2()` and `max_token: 128000` are not. */
function isSecret(name: string, value: string, after: string): boolean {
  if (NOT_A_SECRET.test(value) || after === "(" || after === "[") return false;
  if (PASSWORD_NAME.test(name)) return /\d|[!@#$%^&*]./.test(value) || /["']/.test(after);
  return value.length >= 10 && /\d/.test(value) && /[a-z]/i.test(value);
}
