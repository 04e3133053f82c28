import type { Channel } from "../channel.ts";
import { halt, type WorkerRole } from "../messages.ts";
import { Codec, own, type Packed } from "./codec.ts";
import { createHandle } from "./handle.ts";
import { builtinAncestor, isUniversal, prototypeName } from "./intrinsics.ts";

type Message = [kind: "ask" | "return" | "throw", call: number, packed: Packed];
type Operations = Record<string, (...parameters: never[]) => unknown>;

/** After a call, the next often follows at once, and blocking for it is much quicker than being woken. */
const LINGER_MS = 0.2;

/** Calls between the two Web Workers. Either end, while it waits for an answer, serves the other's calls. */
export class Peer {
  /** Everything that the other end has thrown or rejected with. */
  readonly raised = new Set<unknown>();
  readonly #channel: Channel;
  readonly #codec: Codec;
  readonly #onHandles: Operations;
  readonly #operations: Operations;
  readonly #settlers = new Map<unknown, PromiseWithResolvers<unknown>>();
  readonly #answers = new Map<number, { threw: boolean; value: unknown }>();
  #calls = 0;

  constructor(channel: Channel, role: WorkerRole, operations: Operations = {}) {
    // The tests' prototypes are shared with the framework, so the solution learns only their built-in ancestors.
    const prototypeOf = role === "tests" ? builtinAncestor : namedPrototype;
    this.#channel = channel;
    this.#onHandles = { ...objectOperations(role), prototype: prototypeOf };
    this.#operations = { ...operations, settle: this.#settle };
    this.#codec = new Codec(role === "tests" ? 0 : 1, {
      prototypeOf,
      handle: (isFunction) => createHandle(this.ask, isFunction),
      promise: () => this.#awaitPromise(),
      sendingPromise: (promise, containers) => {
        const settle = (fulfilled: boolean) => (value: unknown) =>
          this.ask("settle", promise, fulfilled, value, ...containers);
        promise.then(settle(true), settle(false));
      },
    });
  }

  readonly ask = (...request: unknown[]): unknown => {
    const call = this.#calls++;
    // Frozen, so that this temporary array takes no slot among the recent containers that the codec tracks.
    this.#send("ask", call, Object.freeze(request));
    while (!this.#answers.has(call)) this.#take(this.#channel.receive() as string);
    const { threw, value } = this.#answers.get(call) ?? {};
    this.#answers.delete(call);
    if (!threw) return value;
    this.raised.add(value);
    throw value;
  };

  /** Serves the other end's calls whenever this one is idle. */
  async listen(): Promise<never> {
    for (;;) {
      const message = this.#channel.receive(LINGER_MS);
      if (message === undefined) await this.#channel.activity();
      else this.#take(message);
    }
  }

  #take(message: string): void {
    const [kind, call, packed] = JSON.parse(message) as Message;
    const value = this.#codec.unpack(packed);
    if (kind !== "ask") return void this.#answers.set(call, { threw: kind === "throw", value });
    const [operation, ...parameters] = value as [string, ...never[]];
    // Only objects that this end lent can be operated on, so a built-in class can't be changed.
    const operations = this.#codec.hasLent(parameters[0]) ? this.#onHandles : this.#operations;
    let answer: ["return" | "throw", unknown];
    try {
      answer = ["return", own(operations, operation)(...parameters)];
    } catch (error) {
      if (isOutOfMemory(error)) halt({ reason: "memory" });
      answer = ["throw", error];
    }
    this.#send(answer[0], call, answer[1], parameters);
  }

  #send(kind: Message[0], call: number, value: unknown, containers?: object[]): void {
    const message: Message = [kind, call, this.#codec.pack(value, containers)];
    if (!this.#channel.send(JSON.stringify(message))) halt({ reason: "memory" });
  }

  #awaitPromise(): Promise<unknown> {
    const settler = Promise.withResolvers();
    // Avoid an unhandled rejection here: the end that made the promise is responsible for it.
    settler.promise.catch(() => {});
    this.#settlers.set(settler.promise, settler);
    return settler.promise;
  }

  readonly #settle = (promise: unknown, fulfilled: boolean, value: unknown): void => {
    if (!fulfilled) this.raised.add(value);
    this.#settlers.get(promise)?.[fulfilled ? "resolve" : "reject"](value);
  };
}

export function isOutOfMemory(error: unknown): boolean {
  return error instanceof RangeError && /allocation failed|Invalid string length/.test(error.message);
}

function namedPrototype(value: object): unknown {
  const prototype = Object.getPrototypeOf(value);
  return prototypeName(prototype) ?? prototype;
}

function inheritedKeys(value: object): PropertyKey[] {
  const prototype = Object.getPrototypeOf(value);
  return prototype ? [...Reflect.ownKeys(prototype), ...inheritedKeys(prototype)] : [];
}

function objectOperations(role: WorkerRole): Operations {
  const isWithheld = (key: PropertyKey): boolean =>
    role === "tests" && (key === "constructor" || key === "prototype");
  return {
    get: (target: object, key: PropertyKey, receiver: unknown) =>
      isWithheld(key) || isUniversal(key, target)
        ? undefined
        : Object.freeze([Reflect.get(target, key, receiver)]),
    set: (target: object, key: PropertyKey, value: unknown) =>
      !isWithheld(key) && key !== "__proto__" && Reflect.set(target, key, value),
    enumerable: (target: object, key: PropertyKey) =>
      Reflect.getOwnPropertyDescriptor(target, key)?.enumerable,
    has: Reflect.has,
    delete: Reflect.deleteProperty,
    keys: Reflect.ownKeys,
    inheritedKeys,
    apply: (target: () => unknown, self: unknown, ...parameters: unknown[]) =>
      Reflect.apply(target, self, parameters),
    construct: (target: new () => object, ...parameters: unknown[]) => Reflect.construct(target, parameters),
  };
}
