import { type Miniflare, fetch as upgrade } from "miniflare";
import { pause } from "../../src/core/lib/waiting.ts";

/** Returns a function that collects a Worker's garbage and reads its heap size. The inspector must be on. */
export async function heapGauge(miniflare: Miniflare, worker: string): Promise<() => Promise<number>> {
  const { host } = await miniflare.getInspectorURL();
  const { webSocket } = await upgrade(`http://${host}/${worker}`, {
    headers: { Upgrade: "websocket", Origin: "http://localhost" },
  });
  if (!webSocket) throw new Error(`The inspector has no Worker named ${worker}`);
  webSocket.accept();
  let answered: (result: { usedSize: number }) => void;
  webSocket.addEventListener("message", ({ data }) => {
    const { id, result } = JSON.parse(`${data}`);
    if (id === 1) answered(result);
  });
  const ask = (method: string): Promise<{ usedSize: number }> =>
    new Promise((resolve) => {
      answered = resolve;
      webSocket.send(JSON.stringify({ id: 1, method }));
    });
  return async () => {
    const collected = ask("HeapProfiler.collectGarbage").then(() => true);
    // workerd runs the collection only when it next enters the Worker.
    while (!(await Promise.race([collected, pause(200)])))
      await miniflare.dispatchFetch("http://localhost/healthz", { method: "HEAD" });
    return (await ask("Runtime.getHeapUsage")).usedSize;
  };
}
