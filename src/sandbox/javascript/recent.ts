import type { Container } from "./containers.ts";

const MOST_CONTAINERS = 16;
const MOST_ITEMS = 200;

/**
 * Tracks containers that may change after they were sent, such as an array that a constructor kept. Checking
 * all of them on every call would take quadratic time, so only the latest small ones are tracked.
 */
export class RecentContainers {
  readonly #oldestFirst = new Map<object, { kind: Container; noted: unknown[] }>();

  /** Records the items that both ends now have for this container. */
  note(container: object, kind: Container, noted: unknown[]): void {
    const recent = this.#oldestFirst;
    recent.delete(container);
    if (noted.length <= MOST_ITEMS && !Object.isFrozen(container)) recent.set(container, { kind, noted });
    if (recent.size > MOST_CONTAINERS) recent.delete(recent.keys().next().value as object);
  }

  changed(): object[] {
    return [...this.#oldestFirst]
      .filter(([container, { kind, noted }]) => !areSame(kind.items(container), noted))
      .map(([container]) => container);
  }
}

function areSame(items: unknown[], noted: unknown[]): boolean {
  return items.length === noted.length && items.every((item, index) => Object.is(item, noted[index]));
}
