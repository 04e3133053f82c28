import { pause } from "../../core/lib/waiting.ts";
import type { SandboxTestResult } from "../../core/sandbox-protocol.ts";
import { tellPage } from "../messages.ts";
import { assert } from "./assert.ts";
import { type Body, declare, hooksOf, mock, type Node, type Tree } from "./node-test.ts";

/** Runs declared tests one after another, and reports each to the page. */
export class TestQueue {
  readonly #entries = new Map<Node, { index: number; test: SandboxTestResult }>();
  readonly #raisedBySolution: ReadonlySet<unknown>;
  readonly #tree: Tree;
  /** Rejects the test or hook that is being awaited. */
  #interrupt?: (error: unknown) => void;
  #latest: Node;

  constructor(tree: Tree, raisedBySolution: ReadonlySet<unknown>) {
    this.#tree = tree;
    this.#latest = tree.root;
    this.#raisedBySolution = raisedBySolution;
    this.#list(tree.root);
  }

  async run(): Promise<void> {
    await this.#runNode(this.#tree.root);
    // An assertion that nobody awaited is reported only after the current task.
    for (let turn = 0; turn < 2; turn++) await pause(5);
  }

  /** Blames an uncaught error on the test that started last. */
  failLatest(error: unknown): void {
    this.#record(this.#latest, "failed", error);
    this.#interrupt?.(error);
  }

  #list(node: Node): void {
    if (!node.isSuite) this.#record(node, "not_run");
    for (const child of node.children) this.#list(child);
  }

  async #runNode(node: Node): Promise<void> {
    if (node.skip && !node.isSuite) return this.#record(node, "skipped");
    const { context, subtests } = this.#contextFor(node);
    const attempt = (bodies: Body[]): Promise<boolean> => this.#attempt(node, bodies, context);
    const around = node.isSuite ? [] : ancestorsOf(node);
    const declared = [...node.children];
    this.#latest = this.#tree.current = node;
    if (await attempt([...around.flatMap(({ hooks }) => hooks.beforeEach), ...node.hooks.before])) {
      if (node.isSuite) for (const child of declared) await this.#runNode(child);
      else await attempt([node.body as Body]);
      await subtests();
    }
    await attempt([...node.hooks.after, ...around.toReversed().flatMap(({ hooks }) => hooks.afterEach)]);
    this.#tree.current = node.parent ?? node;
    const childFailed = node.children.some((child) => this.#entries.get(child)?.test.result === "failed");
    if (!node.isSuite) this.#record(node, childFailed ? "failed" : node.skip ? "skipped" : "passed");
  }

  #contextFor(node: Node): { context: object; subtests(): Promise<void> } {
    let queue = Promise.resolve();
    const skip = (): void => {
      node.skip = true;
    };
    const runLate = (child: Node): Promise<void> => {
      this.#list(child);
      queue = queue.then(() => this.#runNode(child));
      return queue;
    };
    node.runLate = runLate;
    const context = {
      name: node.name,
      test: (...parameters: unknown[]) => runLate(declare(node, false, parameters)),
      skip,
      todo: skip,
      assert,
      mock,
      diagnostic: () => {},
      ...hooksOf(() => node),
    };
    return { context, subtests: () => queue };
  }

  async #attempt(node: Node, bodies: Body[], context: object): Promise<boolean> {
    try {
      for (const body of bodies) {
        await new Promise((resolve, reject) => {
          this.#interrupt = reject;
          const done = (error: unknown): void => (error ? reject(error) : resolve(undefined));
          const returned = Promise.resolve(body(context, done));
          returned.then(body.length < 2 ? resolve : undefined, reject);
        });
      }
      return true;
    } catch (error) {
      this.#record(node, "failed", error);
      return false;
    }
  }

  #record(node: Node, result: SandboxTestResult["result"], error?: unknown): void {
    const name = [...ancestorsOf(node).slice(1), node].map((part) => part.name).join(" > ");
    const entry = this.#entries.get(node) ?? { index: this.#entries.size, test: { name, result } };
    this.#entries.set(node, entry);
    if (entry.test.result !== "failed") entry.test.result = result;
    if (this.#raisedBySolution.has(error) && error instanceof Error)
      entry.test.raised = String(error.name).slice(0, 100);
    tellPage({ type: "test", ...entry });
  }
}

/** Outermost first. */
function ancestorsOf({ parent }: Node): Node[] {
  return parent ? [...ancestorsOf(parent), parent] : [];
}
