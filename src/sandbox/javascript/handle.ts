import { define, toPrototype } from "./intrinsics.ts";

export type Ask = (operation: string, ...parameters: unknown[]) => unknown;

/** Creates a proxy for an object in the other Web Worker. Equality is never delegated to that object. */
export function createHandle(ask: Ask, isFunction: boolean): object {
  // A bound function is callable and constructible, and has no non-configurable property to constrain the
  // proxy.
  // biome-ignore lint/complexity/useArrowFunction: an arrow function cannot be constructed
  const local: object = isFunction ? function () {}.bind(undefined) : {};
  // The remote object could claim to have any key, so it is asked only about keys that it has listed.
  let listed = new Set<PropertyKey>();
  const list = (operation: "keys" | "inheritedKeys"): Set<PropertyKey> =>
    new Set(ask(operation, handle) as []);
  const isListed = (key: PropertyKey): boolean => {
    if (!listed.has(key)) listed = list("keys");
    return listed.has(key);
  };
  const handle: object = new Proxy(local, {
    get(_local, key, receiver): unknown {
      // `Symbol.hasInstance` is not forwarded, or a remote class could claim any value as its instance.
      const found =
        key === Symbol.hasInstance ? undefined : (ask("get", handle, key, receiver) as unknown[] | undefined);
      return found ? found[0] : Reflect.get(local, key, receiver);
    },
    set: (_local, key, value, receiver) =>
      receiver === handle ? ask("set", handle, key, value) === true : define(receiver, key, value),
    getOwnPropertyDescriptor(_local, key): PropertyDescriptor | undefined {
      const enumerable = isListed(key) ? ask("enumerable", handle, key) : undefined;
      if (enumerable === undefined) return undefined;
      return { enumerable: enumerable === true, configurable: true, get: () => Reflect.get(handle, key) };
    },
    has: (_local, key) =>
      (isListed(key) || list("inheritedKeys").has(key)) && ask("has", handle, key) === true,
    deleteProperty: (_local, key) => ask("delete", handle, key) === true,
    ownKeys: () => ask("keys", handle) as string[],
    getPrototypeOf: () => toPrototype(ask("prototype", handle)),
    apply: (_local, self, parameters) => ask("apply", handle, self, ...parameters),
    construct(_local, parameters, subclass): object {
      if (subclass !== handle) throw new TypeError("A class from the other side cannot be extended");
      return ask("construct", handle, ...parameters) as object;
    },
  });
  return handle;
}
