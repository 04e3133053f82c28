import { Failure } from "../../system/failure.ts";

export function isWebAddress(reference: string): boolean {
  return /^https?:\/\//i.test(reference);
}

/** A server's base URL, with any trailing `/`, `/v1` or `/v1/check` removed. */
export function readServer(typed: string): string {
  if (isWebAddress(typed.trim()) && URL.canParse(typed)) {
    const { origin, pathname } = new URL(typed);
    return origin + pathname.replace(/\/*(?:v1(?:\/check)?\/*)?$/, "");
  }
  throw new Failure(`The server must be a URL, such as http://127.0.0.1:8787, not "${typed}".`);
}
