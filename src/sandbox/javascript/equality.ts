/** Node's deep equality, strict or loose. It is structural, so an object can't declare itself equal. */
export function isDeepEqual(actual: unknown, expected: unknown, strict: boolean): boolean {
  const comparing = new Map<object, Set<object>>();

  function equal(left: unknown, right: unknown): boolean {
    if (Object.is(left, right)) return true;
    if (!isObject(left) || !isObject(right))
      return !strict && !isObject(left) && !isObject(right) && isLooselyEqual(left, right);
    const partners = comparing.get(left) ?? new Set();
    if (partners.has(right)) return true;
    comparing.set(left, partners.add(right));
    const isEqual = areAlike(left, right, strict) && sameContents(left, right) && sameProperties(left, right);
    partners.delete(right);
    return isEqual;
  }

  function sameContents(left: object, right: object): boolean {
    if (left instanceof Map || left instanceof Set) return sameMembers(left, right as typeof left);
    if (left instanceof Error)
      return ["name", "message", "cause", "errors"].every((key) => sameProperty(left, right, key));
    if (left instanceof ArrayBuffer) return equal(new Uint8Array(left), new Uint8Array(right as ArrayBuffer));
    if (left instanceof RegExp) return String(left) === String(right);
    if (BOXES.some((kind) => left instanceof kind)) return Object.is(left.valueOf(), right.valueOf());
    if (OPAQUE.some((kind) => left instanceof kind)) return false;
    return !Array.isArray(left) || sameProperty(left, right, "length");
  }

  function sameMembers(left: Map<unknown, unknown> | Set<unknown>, right: typeof left): boolean {
    const unmatched = new Map(right.entries());
    const members = [...left.entries()];
    const take = ([key, value]: [unknown, unknown]): boolean => {
      if (unmatched.has(key) && equal(value, unmatched.get(key))) return unmatched.delete(key);
      const match = [...unmatched].find((other) => equal(key, other[0]) && equal(value, other[1]));
      return match !== undefined && unmatched.delete(match[0]);
    };
    return members.length === unmatched.size && members.every(take);
  }

  function sameProperties(left: object, right: object): boolean {
    const [leftKeys, rightKeys] = [Object.keys(left), new Set(Object.keys(right))];
    return (
      leftKeys.length === rightKeys.size &&
      leftKeys.every((key) => rightKeys.has(key) && sameProperty(left, right, key))
    );
  }

  function sameProperty(left: object, right: object, key: string): boolean {
    return equal(Reflect.get(left, key), Reflect.get(right, key));
  }

  return equal(actual, expected);
}

const BOXES = [Date, Number, String, Boolean];
const OPAQUE = [WeakMap, WeakSet, Promise];
const KINDS = [...BOXES, ...OPAQUE, Array, Map, Set, Error, RegExp, ArrayBuffer];

function areAlike(left: object, right: object, strict: boolean): boolean {
  if (typeof left === "function" || typeof right === "function") return false;
  if (Array.isArray(left) !== Array.isArray(right)) return false;
  if (strict) return Object.getPrototypeOf(left) === Object.getPrototypeOf(right);
  const tag = (value: object): string => Object.prototype.toString.call(value);
  return tag(left) === tag(right) && KINDS.every((kind) => left instanceof kind === right instanceof kind);
}

export function isLooselyEqual(left: unknown, right: unknown): boolean {
  // biome-ignore lint/suspicious/noDoubleEquals: this is what assert.equal means
  return left == right || Object.is(left, right);
}

export function isObject(value: unknown): value is object {
  return typeof value === "function" || (typeof value === "object" && value !== null);
}
