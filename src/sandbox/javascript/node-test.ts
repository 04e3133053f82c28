/** The part of node:test that declares suites, tests and hooks. runner.ts runs them. */

export type Body = (...parameters: unknown[]) => unknown;
export type HookName = "before" | "after" | "beforeEach" | "afterEach";

export interface Node {
  name: string;
  skip: boolean;
  body?: Body;
  parent?: Node;
  isSuite: boolean;
  children: Node[];
  hooks: Record<HookName, Body[]>;
  /** Set once it is running: queues a child that is declared from then on. */
  runLate?(child: Node): Promise<void>;
}

/** `current` is the suite being declared or the test being run. New declarations become its children. */
export interface Tree {
  root: Node;
  current: Node;
}

/** Takes `(name?, options?, body?)`, as Node does. */
export function declare(
  parent: Node | undefined,
  isSuite: boolean,
  parameters: unknown[],
  skip = false,
): Node {
  const [name, options, body] = ["string", "object", "function"].map((type) =>
    parameters.find((parameter) => typeof parameter === type),
  ) as [string?, { skip?: unknown; todo?: unknown }?, Body?];
  const node: Node = {
    name: name ?? (body?.name || "<anonymous>"),
    skip: Boolean(skip || options?.skip || options?.todo || parent?.skip || (parent && !body)),
    body,
    parent,
    isSuite,
    children: [],
    hooks: { before: [], after: [], beforeEach: [], afterEach: [] },
  };
  parent?.children.push(node);
  return node;
}

export function hooksOf(node: () => Node): Record<HookName, (hook: Body) => void> {
  const adder = (name: HookName) => (hook: Body) => void node().hooks[name].push(hook);
  return {
    before: adder("before"),
    after: adder("after"),
    beforeEach: adder("beforeEach"),
    afterEach: adder("afterEach"),
  };
}

export const mock = {
  fn(implementation: Body = () => {}): Body {
    const calls: { arguments: unknown[]; result?: unknown }[] = [];
    function spy(this: unknown, ...parameters: unknown[]): unknown {
      const call: (typeof calls)[number] = { arguments: parameters };
      calls.push(call);
      call.result = implementation.apply(this, parameters);
      return call.result;
    }
    return Object.assign(spy, {
      mock: { calls, callCount: () => calls.length, resetCalls: () => void calls.splice(0) },
    });
  },
};

/** The module's exports, the tree that they fill, and a promise that every suite has been declared. */
export function createNodeTest(): {
  exports: Record<string, unknown>;
  tree: Tree;
  declared(): Promise<void>;
} {
  const root = declare(undefined, true, []);
  const suites = [root];
  const tree = { root, current: root };

  const declarer = (isSuite: boolean): Body => {
    const add =
      (skip: boolean) =>
      (...parameters: unknown[]) => {
        const { current } = tree;
        // A suite inside a running test is run as a test, whose body declares its subtests.
        const node = declare(current, isSuite && !current.runLate, parameters, skip);
        if (node.isSuite) suites.push(node);
        return current.runLate?.(node);
      };
    return Object.assign(add(false), { only: add(false), skip: add(true), todo: add(true) });
  };
  const [test, describe] = [declarer(false), declarer(true)];
  const named = { test, it: test, describe, suite: describe, mock, ...hooksOf(() => tree.current) };

  async function declared(): Promise<void> {
    // One at a time, so that a suite's body may await. The list grows as it is walked.
    for (const suite of suites) {
      tree.current = suite;
      await suite.body?.({ name: suite.name });
    }
  }
  return { exports: { ...named, default: Object.assign(test, named) }, tree, declared };
}
