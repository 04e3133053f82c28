import { createParser } from "eventsource-parser";
import { FETCH_LIMITS } from "../limits.ts";
import type { ReplyNeed } from "../observation.ts";
import type { BodyContents, BodyReader } from "./reader.ts";

/** Looks for a message that each need accepts: the whole body, or any one server-sent event. */
export function replyReader(needs: readonly ReplyNeed[], headers: Headers): BodyReader {
  const isStream = /^text\/event-stream/i.test(headers.get("content-type") ?? "");
  const decoder = new TextDecoder();
  const messages: string[] = [];
  const events = createParser({ onEvent: ({ data }) => messages.push(data) });
  const unmet = new Set(needs);
  let body = "";
  let bytes = 0;

  async function offerMessages(): Promise<void> {
    for (const message of messages.splice(0)) {
      for (const need of unmet) if (await need.fits(message)) unmet.delete(need);
    }
  }

  return {
    async write(chunk): Promise<boolean> {
      const piece = decoder.decode(chunk, { stream: true });
      bytes += chunk.length;
      if (isStream) events.feed(piece);
      else body += piece;
      await offerMessages();
      return unmet.size > 0 && bytes <= FETCH_LIMITS.replyBytes;
    },
    async end(streamGap): Promise<BodyContents> {
      const gap = bytes > FETCH_LIMITS.replyBytes ? "too_long" : streamGap;
      if (!gap) {
        // Servers do close a stream without the blank line that ends its last event.
        if (isStream) events.feed("\n\n");
        else messages.push(body);
        await offerMessages();
      }
      return needs.map((need) => [
        need,
        gap && unmet.has(need) ? { kind: "gap", gap } : { kind: "reply", fits: !unmet.has(need) },
      ]);
    },
  };
}
