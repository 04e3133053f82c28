/** A header's value. Node reads its bytes as Latin-1 where workerd reads UTF-8, as servers mean them. */
export function headerText(headers: Headers, name: string): string | undefined {
  const value = headers.get(name) ?? undefined;
  if (value === undefined || /[\u0100-\uFFFF]/.test(value)) return value;
  const decoded = new TextDecoder().decode(Uint8Array.from(value, (byte) => byte.charCodeAt(0)));
  return decoded.includes("\uFFFD") ? value : decoded;
}

/** Whether the response is a Cloudflare challenge page, which can come with any status. */
export function isBotWall(header: (name: string) => string | null | undefined): boolean {
  return /\bchallenge\b/i.test(header("cf-mitigated") ?? "");
}

/** A Worker decompresses only a single, lower-case `gzip` or `br`. Other encodings arrive undecoded. */
export function hasReadableCoding(headers: Headers): boolean {
  return /^(?:gzip|br|[Ii]dentity|)$/.test(headers.get("content-encoding") ?? "");
}
