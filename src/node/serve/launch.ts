import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Miniflare, SharedOptions, WorkerOptions } from "miniflare";
import { parse } from "smol-toml";
import { packagePath } from "../package-path.ts";
import { provideChromium } from "./chromium.ts";
import { databaseFiles } from "./database-files.ts";
import { migrate } from "./migrate.ts";
import { loadRuntime } from "./runtime.ts";
import { loadSecrets, type Secrets } from "./secrets.ts";
import { makeStateFolder } from "./state-folder.ts";

/** The settings in which a local service differs from a deployment. */
const LOCAL_SETTINGS = {
  DAILY_GIFT_PER_NETWORK: "off",
  RATE_LIMIT: "off",
  ALLOW_PRIVATE_URLS: "true",
  ALLOW_IP_URLS: "true",
  LOOPBACK_ONLY: "true",
};

export interface LaunchOptions {
  /** 0 takes any free port. */
  port: number;
  stateFolder: string;
  settings?: Record<string, string>;
  /** Chromium's executable. Without one, the Worker has no browser. */
  chromium?: string;
  /** The source of a module to run in the Worker's place. It may import "./worker.js". */
  entry?: string;
  /** Extra Miniflare options, for tests and benchmarks. */
  shared?: SharedOptions;
  worker?: Partial<WorkerOptions>;
}

export interface LocalService {
  url: string;
  secrets: Secrets;
  miniflare: Miniflare;
}

interface WranglerConfig {
  name: string;
  main: string;
  compatibility_date: string;
  compatibility_flags: string[];
  assets: { directory: string };
  ratelimits: [{ simple: { limit: number; period: 60 } }];
}

/** Serves the built Worker on loopback, with its secrets made and its migrations applied. */
export async function launch(options: LaunchOptions): Promise<LocalService> {
  const { port, stateFolder, chromium } = options;
  const runtime = await loadRuntime("miniflare");
  await makeStateFolder(stateFolder);
  const isKeyGiven = Boolean(options.settings?.SIGNING_JWK || options.settings?.RETIRED_JWKS);
  const secrets = await loadSecrets(stateFolder, !isKeyGiven && databaseFiles(stateFolder).length > 0);
  if (chromium) await provideChromium(chromium, stateFolder);
  const miniflare = new runtime.Miniflare({
    host: "127.0.0.1",
    port,
    // Without `cf`, Miniflare fetches this machine's location; with `false`, it reports one in Texas.
    cf: {},
    d1Persist: join(stateFolder, "d1"),
    kvPersist: join(stateFolder, "kv"),
    workers: await workers(options, secrets),
    ...options.shared,
  });
  try {
    const { origin } = await miniflare.ready;
    await migrate(await miniflare.getD1Database("DB"));
    return { url: origin, secrets, miniflare };
  } catch (error) {
    // Disposing of a runtime that never started throws that same error again.
    await miniflare.dispose().catch(() => undefined);
    throw error;
  }
}

async function workers(
  { settings, chromium, entry, worker }: LaunchOptions,
  secrets: Secrets,
): Promise<WorkerOptions[]> {
  const config = parse(await readFile(packagePath("wrangler.toml"), "utf8")) as unknown as WranglerConfig;
  const compatibilityDate = config.compatibility_date;
  const built = { type: "ESModule", path: packagePath(config.main) } as const;
  return [
    {
      name: config.name,
      compatibilityDate,
      compatibilityFlags: config.compatibility_flags,
      modulesRoot: packagePath("dist"),
      modules: entry
        ? [{ type: "ESModule", path: packagePath("dist/entry.js"), contents: entry }, built]
        : [built],
      bindings: { ...LOCAL_SETTINGS, ...secrets, ...settings },
      d1Databases: { DB: config.name },
      kvNamespaces: { VISITS: "visits" },
      ratelimits: { LIMITER: { simple: config.ratelimits[0].simple } },
      browserRendering: chromium ? { binding: "BROWSER" } : undefined,
      serviceBindings: { ASSETS: "assets" },
      ...worker,
    } as WorkerOptions,
    // Assets are a separate service, so that API calls don't pass through the asset router.
    {
      name: "assets",
      compatibilityDate,
      modules: true,
      script: "export default { fetch: () => new Response(null, { status: 404 }) };",
      assets: { directory: packagePath(config.assets.directory), assetConfig: { html_handling: "none" } },
    },
  ];
}
