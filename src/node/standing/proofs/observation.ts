const LARGEST_CONTENT_MIB = 64;

/** What a proof found at its target. A target that is out of bounds or can't be read throws instead. */
export interface Observation {
  /** The content that is hashed, or searched for the expected text. */
  bytes: Buffer;
  /** Searched too, but not hashed for comparison: a command's standard error. */
  alsoShown?: string;
  /** Why the proof fails whatever the content is. */
  failure?: string;
  /** Further deduplication keys. A later proof that shares one is a repeat, even if its content differs. */
  circumstances?: string[];
}

/** Gathers a stream, and stops reading one that is too large. */
export async function collect(
  stream: AsyncIterable<Uint8Array> | Uint8Array[],
  what: string,
): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > LARGEST_CONTENT_MIB * 2 ** 20)
      throw new Error(`${what} is over ${LARGEST_CONTENT_MIB} MiB. Prove something smaller.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
