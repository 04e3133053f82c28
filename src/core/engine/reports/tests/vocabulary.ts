import type { Status } from "./tally.ts";

/** Which of a runner's words or marks mean each status. */
export type Vocabulary = ReadonlyMap<string, Status>;

export function vocabulary(words: Record<Status, string[]>): Vocabulary {
  const statuses = Object.keys(words) as Status[];
  return new Map(statuses.flatMap((status) => words[status].map((word) => [word, status] as const)));
}

/** An unknown word counts as a failure. */
export function statusIn(words: Vocabulary, word: string | undefined): Status {
  return words.get(word ?? "") ?? "failed";
}
