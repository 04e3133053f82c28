const SIGNALS: readonly string[] = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
const PARENT_POLL_MS = 100;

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

/**
 * npm and npx forward a signal only to the shell that they started, and dash exits without forwarding it.
 * So when npm runs this program, `stop` is called as soon as the parent process is gone.
 */
export function onLossOfNpm(stop: () => void): void {
  if (!/\bserve$|^"?nodcheck"?$/.test(process.env.npm_lifecycle_script ?? "")) return;
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && stop(), PARENT_POLL_MS).unref();
}
