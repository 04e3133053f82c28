/** A word of prose. It ends at white space, an angle bracket, a quotation mark or Chinese punctuation. */
const WORD = /[^\s<>`"“”、，。；（）]+/g;
const CLOSING_PUNCTUATION = ".,;:?)]\\'";
/** Where an address starts in a word: at any scheme, or at a host or path that a query or fragment follows. */
const ADDRESS =
  /:\/\/|^[('[]*[\w.:@-]*(?:\/[^?#]*)?[?#][\w.%[\]-]+=|^[('[]*[\w-]+(?:\.[\w-]+|:\d+)+\/[^?#]*[?#]/;
/** `user@` before the host, or `user:password@`, whose password may hold anything. */
const CREDENTIALS = /(:\/\/)(?:[^/?#:@[]*:(?!\d*(?:[/?#]|$)).*|[^/?#]*)@/;
/** `user:password@host` with no scheme. `mailto:` and `npm:` specifiers look the same, and are left alone. */
const BARE_CREDENTIALS = /^([('[]*)(?!mailto:|npm:)[\w.-]+:[^/@][^@]*@(?=[a-z][\w-]*[.:/(]|\d+(?:\.\d+){3})/i;

/** A URL fit to store: no credentials, no fragment, and no query values. */
export function maskUrl(address: string): string {
  if (!URL.canParse(address)) return "an invalid URL";
  const { protocol, host, pathname, search } = new URL(address);
  return `${protocol}//${host}${pathname}${search && `?${maskValues(search.slice(1))}`}`;
}

/** Masks the credentials, query values and fragment of each address, and leaves every other character as it was typed. */
export function maskUrlsIn(prose: string): string {
  if (!/[@?#]/.test(prose)) return prose;
  return prose.replace(WORD, (word) => {
    let end = word.length;
    while (end > 0 && CLOSING_PUNCTUATION.includes(word.charAt(end - 1))) end--;
    return maskAddress(word.slice(0, end)) + word.slice(end);
  });
}

function maskAddress(word: string): string {
  const anonymous = word.replace(word.includes("://") ? CREDENTIALS : BARE_CREDENTIALS, "$1***@");
  const at = anonymous.replace("***@", "xxx@").search(ADDRESS);
  if (at < 0) return anonymous;
  const address = anonymous.slice(at).replace(/([?#])([^#]+)/g, (_, mark, pairs) => mark + maskValues(pairs));
  return anonymous.slice(0, at) + address;
}

function maskValues(query: string): string {
  return query
    .split("&")
    .map((pair) => (pair.includes("=") ? `${pair.split("=")[0]}=***` : "***"))
    .join("&");
}

export function originOf(address: string): string {
  return URL.canParse(address) ? new URL(address).origin : "null";
}

/** Where `nodcheck serve` listens by default, and so where an offline verdict's links point. */
export const LOCAL_ORIGIN = "http://127.0.0.1:8787";
