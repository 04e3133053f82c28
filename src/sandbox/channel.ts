import type { WorkerRole } from "./messages.ts";

const SLOT_BYTES = 32 * 1024 * 1024;
const HEADER_BYTES = 16;
/** The header index of a counter that is incremented to wake the other end whenever a slot changes. */
const WAKE_COUNTER = 0;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function channelMemory(): SharedArrayBuffer {
  return new SharedArrayBuffer(HEADER_BYTES + 2 * SLOT_BYTES);
}

/** Carries strings between the two Web Workers through shared memory, so that either can block for an answer. */
export class Channel {
  /** The wake-up counter, then the length of the message in each slot, or 0 for none. */
  readonly #header: Int32Array<SharedArrayBuffer>;
  readonly #outgoing: 1 | 2;
  readonly #incoming: 1 | 2;
  readonly #inbox: string[] = [];

  constructor(memory: SharedArrayBuffer, role: WorkerRole) {
    this.#header = new Int32Array(memory, 0, 3);
    [this.#outgoing, this.#incoming] = role === "tests" ? [1, 2] : [2, 1];
  }

  /** Returns false if the message does not fit in a slot. */
  send(message: string): boolean {
    const bytes = encoder.encode(message);
    if (bytes.length > SLOT_BYTES) return false;
    this.#waitUntil(() => Atomics.load(this.#header, this.#outgoing) === 0);
    this.#slot(this.#outgoing, bytes.length).set(bytes);
    this.#mark(this.#outgoing, bytes.length);
    return true;
  }

  /** The next message, or undefined if none comes in that time. */
  receive(timeoutMs = Number.POSITIVE_INFINITY): string | undefined {
    this.#waitUntil(() => this.#inbox.length > 0, timeoutMs);
    return this.#inbox.shift();
  }

  /** Resolves when there may be a message, leaving the event loop free meanwhile. */
  async activity(): Promise<void> {
    const wakeCount = Atomics.load(this.#header, WAKE_COUNTER);
    this.#collect();
    if (this.#inbox.length === 0) await Atomics.waitAsync(this.#header, WAKE_COUNTER, wakeCount).value;
  }

  /** Drains incoming messages while it waits. Otherwise two ends that are both sending would deadlock. */
  #waitUntil(isDone: () => boolean, timeoutMs?: number): void {
    for (;;) {
      const wakeCount = Atomics.load(this.#header, WAKE_COUNTER);
      this.#collect();
      if (isDone() || Atomics.wait(this.#header, WAKE_COUNTER, wakeCount, timeoutMs) === "timed-out") return;
    }
  }

  #collect(): void {
    const length = Atomics.load(this.#header, this.#incoming);
    if (length === 0) return;
    this.#inbox.push(decoder.decode(this.#slot(this.#incoming, length).slice()));
    this.#mark(this.#incoming, 0);
  }

  #slot(slot: 1 | 2, length: number): Uint8Array {
    return new Uint8Array(this.#header.buffer, HEADER_BYTES + (slot - 1) * SLOT_BYTES, length);
  }

  #mark(slot: 1 | 2, length: number): void {
    Atomics.store(this.#header, slot, length);
    Atomics.add(this.#header, WAKE_COUNTER, 1);
    Atomics.notify(this.#header, WAKE_COUNTER);
  }
}
