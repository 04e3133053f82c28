import type { Stream } from "../output.ts";
import { captureOutput } from "./console.ts";

/** The few of Node's globals that ordinary code takes for granted. */
export function installGlobals(print: (stream: Stream, text: string) => void, exit: () => never): void {
  const nextTick = (work: (...parameters: unknown[]) => void, ...parameters: unknown[]): void =>
    queueMicrotask(() => work(...parameters));
  Object.assign(globalThis, {
    global: globalThis,
    process: { ...captureOutput(print), exit, nextTick, env: {}, argv: [] },
    setImmediate: (work: () => void, ...parameters: unknown[]) => setTimeout(work, 0, ...parameters),
    clearImmediate: (id: number) => clearTimeout(id),
    close: exit,
  });
}

/** Calls `handle` for uncaught errors and unhandled rejections. */
export function onUncaught(handle: (error: unknown) => void): void {
  addEventListener("error", (event) => {
    event.preventDefault();
    handle(event.error);
  });
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    handle(event.reason);
  });
}
