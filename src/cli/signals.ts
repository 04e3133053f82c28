const SIGNALS: readonly string[] = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Makes `stop` the only thing that a signal does, until the function returned is called. */
export function onSignal(stop: () => void): () => void {
  // Miniflare and Puppeteer add handlers of their own, which would exit before anything is closed.
  const evict = (event: string, listener: () => void): void => {
    if (SIGNALS.includes(event)) queueMicrotask(() => process.off(event, listener));
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  process.on("newListener", evict);
  return () => {
    process.off("newListener", evict);
    for (const signal of SIGNALS) process.off(signal, stop);
  };
}
