import { logFault } from "../lib/log.ts";
import type { Lang, Text } from "../lib/text.ts";
import { docUrl, ERROR_CODES, type ErrorCode } from "./catalogue.ts";

export interface RefusalDetails {
  /** What went wrong this time. The code's meaning by default. */
  message?: Text;
  /** What to do about it. The code's fix by default. */
  next?: readonly Text[];
  /** The place in the request, such as `criteria[2].check.min`. */
  path?: string;
  /** More fields for the answer, such as `balance`. */
  fields?: Record<string, unknown>;
  headers?: Record<string, string>;
  /** The call was charged before it was refused, so a retry with its idempotency key replays this refusal. */
  wasCommitted?: true;
}

export interface RefusalBody extends Record<string, unknown> {
  ok: false;
  error: ErrorCode;
  message: string;
  next: string[];
  doc_url: string;
  path?: string;
}

/** The one error that is meant for the caller. Any other is a fault of ours. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly code: ErrorCode;
  readonly details: RefusalDetails;

  constructor(code: ErrorCode, details: RefusalDetails = {}) {
    super(code);
    this.code = code;
    this.details = details;
  }

  get status(): (typeof ERROR_CODES)[ErrorCode]["status"] {
    return ERROR_CODES[this.code].status;
  }

  toBody(lang: Lang, origin: string): RefusalBody {
    const { meaning, fix } = ERROR_CODES[this.code];
    const { message = meaning, next = [fix], path, fields } = this.details;
    return {
      ok: false,
      error: this.code,
      message: message[lang],
      next: next.map((step) => step[lang]),
      doc_url: docUrl(origin, this.code),
      ...(path ? { path } : {}),
      ...fields,
    };
  }
}

/** Logs an unexpected error and turns it into `internal_error`, which reveals no details to the caller. */
export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  logFault("internal_error", error);
  return new Refusal("internal_error");
}
