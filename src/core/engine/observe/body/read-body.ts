import { hasReadableCoding } from "../headers.ts";
import type { BodyFailure, BodyNeed, Content } from "../observation.ts";
import type { JsonAllowance } from "../session.ts";
import type { BodyReader } from "./reader.ts";

/** Streams a body to one reader per kind of need, and stops as soon as no reader wants more. */
export async function readBody(
  response: Response,
  needs: readonly BodyNeed[],
  jsonRoom: JsonAllowance,
): Promise<Map<BodyNeed, Content>> {
  const readers = await readersFor(needs, response.headers, jsonRoom);
  const gap = await feed(response, readers);
  const contents = await Promise.all(readers.map((reader) => reader.end(gap)));
  return new Map(contents.flat());
}

/** Returns why the readers did not see the whole body, if they did not. */
async function feed(response: Response, readers: readonly BodyReader[]): Promise<BodyFailure | undefined> {
  if (!hasReadableCoding(response.headers)) return "undecodable";
  const hasEnded = await pump(response, new Set(readers));
  // A 206 is only a part of the body, although no range was asked for.
  return hasEnded && response.status !== 206 ? undefined : "broken";
}

async function readersFor(
  needs: readonly BodyNeed[],
  headers: Headers,
  jsonRoom: JsonAllowance,
): Promise<BodyReader[]> {
  const texts = needs.filter((need) => need.kind === "text");
  const digests = needs.filter((need) => need.kind === "digest");
  const documents = needs.filter((need) => need.kind === "json");
  const replies = needs.filter((need) => need.kind === "reply");
  const readers: BodyReader[] = [];
  if (texts.length > 0) readers.push((await import("./text-reader.ts")).textReader(texts, headers));
  if (digests.length > 0) readers.push((await import("./digest-reader.ts")).digestReader(digests));
  if (replies.length > 0) readers.push((await import("./reply-reader.ts")).replyReader(replies, headers));
  if (documents.length > 0) {
    readers.push((await import("./json-reader.ts")).jsonReader(documents, headers, jsonRoom));
  }
  return readers;
}

/** Returns whether the body was seen to end. */
async function pump({ body }: Response, activeReaders: Set<BodyReader>): Promise<boolean> {
  if (!body) return true;
  const stream = body.getReader();
  try {
    while (activeReaders.size > 0) {
      const next = await stream.read().catch(() => undefined);
      if (!next || next.done) return next !== undefined;
      for (const reader of activeReaders) if (!(await reader.write(next.value))) activeReaders.delete(reader);
    }
    return false;
  } finally {
    stream.releaseLock();
  }
}
