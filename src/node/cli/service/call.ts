import { setTimeout as sleep } from "node:timers/promises";
import { isJsonObject, type Json } from "../../../core/lib/json.ts";
import { parseJson } from "../../../core/lib/parse-json.ts";
import { MINUTE } from "../../../core/lib/time.ts";
import { Failure } from "../../system/failure.ts";
import { MEBIBYTE } from "../../system/files.ts";
import { strictFetch } from "../../system/strict-fetch.ts";
import { withProgress } from "../../system/terminal.ts";

const RETRY_WAITS = [200, 600, 1_500];
const TRANSIENT_STATUSES = [502, 503, 504];
const MOST_ANSWER_BYTES = 16 * MEBIBYTE;

interface ServiceRequest {
  method?: "POST";
  headers?: Record<string, string>;
  body?: string;
}

interface ServiceResponse {
  status: number;
  location: string | null;
  /** Undefined if it is not JSON. */
  body?: Json;
}

/** The JSON of a 200 answer. Retries the same request after a 502, 503, 504 or network error. */
export async function callService(url: string, call: ServiceRequest = {}): Promise<Json> {
  const body = await fetchBody(url, call);
  if (body === undefined) throw refusalOf(url, { status: 200, location: null });
  return body;
}

/** As `callService`, but a 200 answer that is not JSON gives undefined. */
export function fetchBody(url: string, call: ServiceRequest = {}): Promise<Json | undefined> {
  return withProgress(url, async () => {
    let answer = await attempt(url, call);
    for (const wait of RETRY_WAITS) {
      if (!(answer instanceof Failure || TRANSIENT_STATUSES.includes(answer.status))) break;
      await sleep(wait);
      answer = await attempt(url, call);
    }
    if (answer instanceof Failure) throw answer;
    if (answer.status === 200) return answer.body;
    throw refusalOf(url, answer);
  });
}

async function attempt(url: string, call: ServiceRequest): Promise<ServiceResponse | Failure> {
  const headers = { Accept: "application/json", "User-Agent": "nodcheck-cli", ...call.headers };
  try {
    const response = await strictFetch(url, { ...call, headers, signal: AbortSignal.timeout(MINUTE) });
    const parsed = parseJson(await textOf(response));
    const body = "value" in parsed ? parsed.value : undefined;
    return { status: response.status, location: response.headers.get("Location"), body };
  } catch (error) {
    const { name, code = "the connection was lost" } = (error ?? {}) as NodeJS.ErrnoException;
    const cause = name === "AbortError" || name === "TimeoutError" ? "it did not answer in a minute" : code;
    return new Failure(`Could not reach ${url} (${cause}). Check the URL, and that the server is running.`, {
      error: "unreachable",
    });
  }
}

/** Returns "" for a body over the limit. A record's URL is untrusted, and could stream without end. */
async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > MOST_ANSWER_BYTES) return "";
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function refusalOf(url: string, { status, location, body }: ServiceResponse): Failure {
  if (isJsonObject(body) && typeof body.error === "string" && typeof body.message === "string") {
    const { verdict: _, ...details } = body;
    const next = Array.isArray(body.next) ? body.next.map(String) : [];
    return new Failure(`The server answered ${status} ${body.error}: ${body.message}`, { ...details, next });
  }
  if (location) return new Failure(`${url} redirects to ${location}. Use that address, if you trust it.`);
  return new Failure(`${url} answered ${status}, and not as nodcheck does. Check the URL.`);
}
