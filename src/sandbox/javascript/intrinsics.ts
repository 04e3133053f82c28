/** The built-in classes that both Web Workers have, and so can name to each other. */

export const TYPED_ARRAYS = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
];

const CLASSES = [
  ...[
    Object,
    Array,
    Map,
    Set,
    WeakMap,
    WeakSet,
    Date,
    RegExp,
    Promise,
    ArrayBuffer,
    Number,
    String,
    Boolean,
    BigInt,
    Symbol,
  ],
  ...[Error, TypeError, RangeError, SyntaxError, ReferenceError, URIError, EvalError, AggregateError],
  ...TYPED_ARRAYS,
];

export const CLASS_BY_NAME = new Map<string, unknown>(CLASSES.map((kind) => [kind.name, kind]));

const PROTOTYPES = new Map<string, object>([...CLASSES, Function].map((kind) => [kind.name, kind.prototype]));
const PROTOTYPE_NAMES = new Map([...PROTOTYPES].map(([name, prototype]) => [prototype, name]));

export function prototypeName(prototype: unknown): string | undefined {
  return PROTOTYPE_NAMES.get(prototype as object);
}

/** Decodes a prototype from the other Web Worker, which sends a built-in one by name. */
export function toPrototype(crossed: unknown): object | null {
  return typeof crossed === "string" ? (PROTOTYPES.get(crossed) ?? null) : (crossed as object | null);
}

/** The name of the nearest built-in class that the object inherits from. */
export function builtinAncestor(value: object): string | null {
  const prototype = Object.getPrototypeOf(value);
  return prototype && (prototypeName(prototype) ?? builtinAncestor(prototype));
}

/**
 * Whether a value must never be sent: the global object, a function constructor or a built-in prototype. With
 * one, the other Web Worker could run code in this one, or change how its objects behave.
 */
export function isUnsafeToSend(value: unknown): boolean {
  if (value === globalThis || value === Function || prototypeName(value) !== undefined) return true;
  return typeof value === "function" && Object.getPrototypeOf(value) === Function;
}

/** Whether `key` comes from `Object.prototype` or `Function.prototype`, of which each end has its own. */
export function isUniversal(key: PropertyKey, holder: object): boolean {
  for (let link: object | null = holder; link; link = Object.getPrototypeOf(link)) {
    if (Object.hasOwn(link, key)) return link === Object.prototype || link === Function.prototype;
  }
  return false;
}

export function define(target: object, key: PropertyKey, value: unknown, enumerable = true): boolean {
  return Reflect.defineProperty(target, key, { value, enumerable, writable: true, configurable: true });
}
