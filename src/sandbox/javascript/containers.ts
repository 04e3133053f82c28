import { define, prototypeName, TYPED_ARRAYS } from "./intrinsics.ts";

/** A type of object that is copied to the other Web Worker, instead of being proxied by a handle. */
export interface Container<Value extends object = object> {
  /** What `create` needs to make an empty one. */
  shape?(value: Value): unknown[];
  create(...shape: never[]): Value;
  items(value: Value): unknown[];
  /** Replaces all that it holds. */
  fill(value: Value, items: unknown[]): void;
}

const container = <Value extends object>(kind: Container<Value>): Container => kind;

function eachPair(items: unknown[], use: (key: unknown, value: unknown) => void): void {
  for (let index = 0; index < items.length; index += 2) use(items[index], items[index + 1]);
}

function fillObject(target: object, items: unknown[]): void {
  for (const key of Object.keys(target)) Reflect.deleteProperty(target, key);
  eachPair(items, (key, value) => define(target, String(key), value));
}

const record = { items: (value: object) => Object.entries(value).flat(), fill: fillObject };
const ERROR_FIELDS = ["name", "message", "cause", "errors"];
const isInherited = (field: string): boolean => field === "name" || field === "message";

export const CONTAINERS: Record<string, Container> = {
  Object: { ...record, create: () => ({}) },
  Dictionary: { ...record, create: () => Object.create(null) },
  Array: container<unknown[]>({
    create: () => [],
    items: (array) => [...array],
    fill(array, items): void {
      array.length = items.length;
      for (const [index, item] of items.entries()) array[index] = item;
    },
  }),
  Map: container<Map<unknown, unknown>>({
    create: () => new Map(),
    items: (map) => [...map].flat(),
    fill(map, items): void {
      map.clear();
      eachPair(items, (key, value) => map.set(key, value));
    },
  }),
  Set: container<Set<unknown>>({
    create: () => new Set(),
    items: (set) => [...set],
    fill(set, items): void {
      set.clear();
      for (const item of items) set.add(item);
    },
  }),
  Date: container<Date>({
    create: () => new Date(),
    items: (date) => [date.getTime()],
    fill: (date, [time]) => void date.setTime(Number(time)),
  }),
  RegExp: container<RegExp>({
    shape: ({ source, flags }) => [source, flags],
    create: (source: string, flags: string) => new RegExp(source, flags),
    items: () => [],
    fill: () => {},
  }),
  ArrayBuffer: container<ArrayBuffer>({
    shape: (buffer) => [buffer.byteLength],
    create: (length: number) => new ArrayBuffer(length),
    items: (buffer) => [...new Uint8Array(buffer)],
    fill: (buffer, items) => new Uint8Array(buffer).set(items as number[]),
  }),
  // The stack trace is not sent, since it would reveal the URL of the tests' source.
  Error: container<Error>({
    create: () => new Error(),
    // `fill` makes these own properties, so reading them never calls a prototype in the other Web Worker.
    items: (error) => [
      ...ERROR_FIELDS.map((field) =>
        isInherited(field) || Object.hasOwn(error, field) ? Reflect.get(error, field) : undefined,
      ),
      ...record.items(error),
    ],
    fill(error, items): void {
      fillObject(error, items.slice(ERROR_FIELDS.length));
      for (const [index, field] of ERROR_FIELDS.entries()) {
        const isEnumerable = Object.keys(error).includes(field);
        if (!isEnumerable && (isInherited(field) || items[index] !== undefined))
          define(error, field, items[index], false);
      }
    },
  }),
  ...Object.fromEntries(
    TYPED_ARRAYS.map((Kind) => [
      Kind.name,
      container<Uint8Array>({
        shape: (array) => [array.length],
        create: (length: number) => new Kind(length) as Uint8Array,
        items: (array) => [...array],
        fill: (array, items) => array.set(items as number[]),
      }),
    ]),
  ),
};

/** The name of the container that the object is, or undefined if it must cross as a handle. */
export function containerName(value: object): string | undefined {
  // An error class's prototype is an instance of Error too.
  if (value instanceof Error) return Object.hasOwn(value, "constructor") ? undefined : "Error";
  const prototype = Object.getPrototypeOf(value);
  const name = prototype === null ? "Dictionary" : prototypeName(prototype);
  if (name === "Object" || name === "Dictionary") return holdsOnlyData(value) ? name : undefined;
  return name !== undefined && Object.hasOwn(CONTAINERS, name) ? name : undefined;
}

/** An object with methods or getters has state that a copy would not follow. */
function holdsOnlyData(value: object): boolean {
  return Reflect.ownKeys(value).every((key) => {
    const property = Object.getOwnPropertyDescriptor(value, key);
    return (
      typeof key === "string" &&
      property?.enumerable &&
      "value" in property &&
      typeof property.value !== "function"
    );
  });
}
