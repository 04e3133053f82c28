import { CONTAINERS, type Container, containerName } from "./containers.ts";
import { CLASS_BY_NAME, isUnsafeToSend, toPrototype } from "./intrinsics.ts";
import { RecentContainers } from "./recent.ts";

// Serializes values between the two Web Workers. A JSON primitive is sent as itself, any other primitive as
// [type, text], and an object as ["@", id]. An object's contents are sent the first time and whenever they
// have changed. So objects keep their identity across calls, and a change in place reaches the other end, for
// arguments and for containers that were sent recently (see recent.ts).

type Encoded = string | number | boolean | null | [string, (string | number)?];
type Entry = [kind: string, shape: Encoded[], items?: Encoded[], frozen?: boolean];
export type Packed = [value: Encoded, entries: [id: number, entry: string][]];

/** Callbacks for values that can't be copied: prototypes, promises and handles. */
export interface Remotes {
  prototypeOf(value: object): unknown;
  /** Called when a local promise is first sent, in a message that also carries `containers`. */
  sendingPromise(promise: Promise<unknown>, containers: readonly object[]): void;
  promise(): object;
  handle(isFunction: boolean): object;
}

const WELL_KNOWN_SYMBOLS = new Map<symbol, string>(
  Object.getOwnPropertyNames(Symbol)
    .filter((name) => typeof Reflect.get(Symbol, name) === "symbol")
    .map((name) => [Reflect.get(Symbol, name), name]),
);

const PRIMITIVES: Record<string, (text: string) => unknown> = {
  undefined: () => undefined,
  number: Number,
  bigint: BigInt,
  wellKnown: (name) => [...WELL_KNOWN_SYMBOLS].find(([, known]) => known === name)?.[0],
  registered: Symbol.for,
  class: (name) => CLASS_BY_NAME.get(name),
};

export class Codec {
  #nextId: number;
  readonly #remotes: Remotes;
  readonly #values = new Map<number, unknown>();
  readonly #ids = new Map<unknown, number>();
  readonly #lent = new Set<unknown>();
  readonly #containers = new Map<unknown, { name: string; lastEntry?: string }>();
  readonly #recent = new RecentContainers();

  /** One end numbers its objects with even ids, and the other with odd ones. */
  constructor(firstId: 0 | 1, remotes: Remotes) {
    this.#nextId = firstId;
    this.#remotes = remotes;
  }

  /** Whether the other end was given a handle to this. */
  hasLent(value: unknown): boolean {
    return this.#lent.has(value);
  }

  /** Also brings the other end's copy of each of `containers` up to date. */
  pack(value: unknown, containers: readonly object[] = []): Packed {
    const entries: Packed[1] = [];
    const reached = new Set([
      ...containers.filter((container) => this.#containers.has(container)),
      ...this.#recent.changed(),
    ]);
    const encode = (item: unknown): Encoded => {
      const primitive = encodePrimitive(item);
      if (primitive !== undefined) return primitive;
      if (!this.#ids.has(item) && isUnsafeToSend(item)) return ["undefined"];
      if (!this.#ids.has(item)) this.#introduce(item as object | symbol, entries, containers);
      if (this.#containers.has(item)) reached.add(item as object);
      return ["@", this.#ids.get(item)];
    };
    const encoded = encode(value);
    // The set grows as it is walked, so depth costs no stack.
    for (const container of reached) {
      const known = this.#containers.get(container) as { name: string; lastEntry?: string };
      const kind = CONTAINERS[known.name] as Container;
      const items = kind.items(container);
      const made =
        known.name === "Error" ? [this.#remotes.prototypeOf(container)] : (kind.shape?.(container) ?? []);
      const entry = JSON.stringify([
        known.name,
        made.map(encode),
        items.map(encode),
        Object.isFrozen(container),
      ]);
      if (entry !== known.lastEntry) entries.push([this.#ids.get(container) as number, entry]);
      known.lastEntry = entry;
      this.#recent.note(container, kind, items);
    }
    return [encoded, entries];
  }

  unpack([value, entries]: Packed): unknown {
    const parsed = new Map<number, Entry>(entries.map(([id, entry]) => [id, JSON.parse(entry)]));
    const resolve = (id: number): unknown => {
      if (!this.#values.has(id)) {
        const [kind, shape] = parsed.get(id) as Entry;
        this.#remember(id, this.#create(kind, shape.map(decode)));
      }
      return this.#values.get(id);
    };
    const decode = (item: Encoded): unknown => {
      if (!Array.isArray(item)) return item;
      return item[0] === "@" ? resolve(Number(item[1])) : own(PRIMITIVES, item[0])(String(item[1]));
    };
    for (const [id, entry] of entries) {
      const container = resolve(id) as object;
      const known = this.#containers.get(container);
      if (!known) continue;
      const [, , items = [], frozen] = parsed.get(id) as Entry;
      const kind = own(CONTAINERS, known.name);
      if (!known.lastEntry || !Object.isFrozen(container)) kind.fill(container, items.map(decode));
      if (frozen && !ArrayBuffer.isView(container)) Object.freeze(container);
      known.lastEntry = entry;
      this.#recent.note(container, kind, kind.items(container));
    }
    return decode(value);
  }

  #introduce(value: object | symbol, entries: Packed[1], containers: readonly object[]): void {
    const id = this.#nextId;
    this.#nextId += 2;
    this.#remember(id, value);
    const describe = (...entry: Entry): number => entries.push([id, JSON.stringify(entry)]);
    const name = typeof value === "object" ? containerName(value) : undefined;
    if (name) this.#containers.set(value, { name });
    else if (typeof value === "symbol") describe("symbol", [value.description ?? ""]);
    else if (value instanceof Promise) {
      describe("promise", []);
      this.#remotes.sendingPromise(value, containers);
    } else {
      describe("handle", [typeof value === "function"]);
      this.#lent.add(value);
    }
  }

  #create(kind: string, shape: unknown[]): unknown {
    if (kind === "symbol") return Symbol(String(shape[0]));
    if (kind === "promise") return this.#remotes.promise();
    if (kind === "handle") return this.#remotes.handle(shape[0] === true);
    const container = own(CONTAINERS, kind).create(...(shape as never[]));
    if (kind === "Error") Object.setPrototypeOf(container, toPrototype(shape[0]));
    this.#containers.set(container, { name: kind });
    return container;
  }

  #remember(id: number, value: unknown): void {
    this.#values.set(id, value);
    this.#ids.set(value, id);
  }
}

/** Returns undefined for a value that must be sent by id. */
function encodePrimitive(value: unknown): Encoded | undefined {
  switch (typeof value) {
    case "string":
    case "boolean":
      return value;
    case "number":
      if (Object.is(value, -0)) return ["number", "-0"];
      return Number.isFinite(value) ? value : ["number", String(value)];
    case "bigint":
      return ["bigint", String(value)];
    case "undefined":
      return ["undefined"];
    case "symbol":
      if (WELL_KNOWN_SYMBOLS.has(value)) return ["wellKnown", WELL_KNOWN_SYMBOLS.get(value)];
      return Symbol.keyFor(value) === undefined ? undefined : ["registered", Symbol.keyFor(value)];
    default: {
      if (value === null) return null;
      const builtin = typeof value === "function" && [...CLASS_BY_NAME].find(([, kind]) => kind === value);
      return builtin ? ["class", builtin[0]] : undefined;
    }
  }
}

/** Looks up an own property only, since the name comes from the other end and could be "constructor". */
export function own<Value>(table: Record<string, Value>, name: string): Value {
  if (!Object.hasOwn(table, name)) throw new TypeError(`${name} is not understood`);
  return table[name] as Value;
}
