import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Renderer, Rendering } from "../../core/engine/observe/network.ts";
import { rendererFor } from "../../core/engine/render/render.ts";
import { chromiumFlags, chromiumHome, findChromium, makeProfile } from "./chromium.ts";
import { loadRuntime } from "./runtime.ts";

interface SystemRenderer {
  render: Renderer;
  close(): Promise<void>;
}

/** Installs Puppeteer if there is a Chromium to drive. Throws a `Failure` if it can't be installed. */
export async function installDriver(): Promise<void> {
  if (findChromium()) await loadRuntime("puppeteer-core");
}

/** Renders with the system's Chromium, which is started by the first page that needs it. */
export function systemRenderer(): SystemRenderer {
  let started: Promise<SystemRenderer> | undefined;
  return {
    async render(request): Promise<Rendering> {
      const deadline = Date.now() + request.timeoutMs;
      started ??= start(request.timeoutMs);
      return (await started).render({ ...request, timeoutMs: deadline - Date.now() });
    },
    async close(): Promise<void> {
      const closing = started;
      started = undefined;
      await (await closing)?.close();
    },
  };
}

async function start(timeout: number): Promise<SystemRenderer> {
  const executablePath = findChromium();
  if (!executablePath) return unavailable("no Chromium is installed");
  const undo: (() => Promise<void>)[] = [];
  const close = async (): Promise<void> => {
    for (const step of undo) await step();
  };
  try {
    const home = await mkdtemp(join(tmpdir(), "nodcheck-browser-"));
    undo.unshift(() => rm(home, { recursive: true, force: true, maxRetries: 3 }));
    const env = { ...process.env, ...chromiumHome(home) };
    const userDataDir = join(home, "profile");
    await makeProfile(userDataDir);
    // With `pipe`, Chromium exits when this process does, even if this one is killed.
    const browser = await (await loadRuntime("puppeteer-core")).launch({
      executablePath,
      args: chromiumFlags(),
      env,
      userDataDir,
      pipe: true,
      timeout,
    });
    undo.unshift(() => browser.close());
    return { render: await rendererFor(browser), close };
  } catch {
    await close();
    return unavailable("the browser did not start");
  }
}

function unavailable(reason: string): SystemRenderer {
  return { render: async () => ({ outcome: "unavailable", reason }), close: async () => {} };
}
