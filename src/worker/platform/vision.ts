import { Buffer } from "node:buffer";
import * as z from "zod";
import { logFault } from "../../core/lib/log.ts";
import { SECOND } from "../../core/lib/time.ts";
import { within } from "../../core/lib/waiting.ts";
import type { Context } from "./context.ts";

/** Leaves room for a model that reasons before it answers. */
const MOST_TOKENS = 2_000;

export interface VisionPrompt {
  instructions: string;
  words: string;
  png: Uint8Array;
}

const completionSchema = z.object({
  choices: z.tuple([z.object({ message: z.object({ content: z.string() }) })]),
});

/** The model's name, if there is one and a way to reach it. */
export function visionModel({ settings, bindings }: Context): string | undefined {
  return settings.VISION_URL || bindings.AI ? settings.VISION_MODEL : undefined;
}

/** What the model says, or undefined if it says nothing in time. */
export async function askVisionModel(
  context: Context,
  model: string,
  { instructions, words, png }: VisionPrompt,
): Promise<string | undefined> {
  const url = `data:image/png;base64,${Buffer.from(png).toString("base64")}`;
  const messages = [
    { role: "system", content: instructions },
    {
      role: "user",
      content: [
        { type: "text", text: words },
        { type: "image_url", image_url: { url } },
      ],
    },
  ];
  const timeout = context.settings.VISION_TIMEOUT_SECONDS * SECOND;
  try {
    const answer = await within(
      timeout,
      complete(context, model, { messages, max_tokens: MOST_TOKENS }, timeout),
    );
    return completionSchema.parse(answer).choices[0].message.content;
  } catch (error) {
    logFault("vision_unavailable", error);
    return undefined;
  }
}

async function complete(
  { settings, bindings }: Context,
  model: string,
  input: object,
  timeout: number,
): Promise<unknown> {
  const { VISION_URL: url, VISION_KEY: key } = settings;
  if (!url) return bindings.AI?.run(model, input);
  // Providers document their URL with or without /chat/completions, so accept both.
  const response = await fetch(url.replace(/(?:\/chat\/completions)?$/, "/chat/completions"), {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) },
    body: JSON.stringify({ model, ...input }),
    redirect: "manual",
    signal: AbortSignal.timeout(timeout),
  });
  return response.ok ? response.json() : response.body?.cancel();
}
