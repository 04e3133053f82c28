/** A URL fit to store: no credentials, no fragment, and no query values. */
export function maskUrl(address: string): string {
  if (!URL.canParse(address)) return "an invalid URL";
  const { protocol, host, pathname, search } = new URL(address);
  const names = search
    .slice(1)
    .split("&")
    .map((pair) => (pair.includes("=") ? `${pair.split("=")[0]}=***` : "***"));
  return `${protocol}//${host}${pathname}${search ? `?${names.join("&")}` : ""}`;
}

export function originOf(address: string): string {
  return URL.canParse(address) ? new URL(address).origin : "null";
}
