import { accessSync, constants, statSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { delimiter, dirname, join, resolve } from "node:path";
import { shellQuote } from "../../core/lib/shell.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const MAC_APPLICATIONS = ["Chromium", "Google Chrome"].map(
  (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
);

/** The version that Miniflare downloads unless it is in the cache. */
const MINIFLARE_CHROME = "126.0.6478.182";

/** Caps each process's memory. V8's heap limit doesn't cover typed arrays, so a page could exhaust RAM. */
const MOST_KIB_A_PROCESS = 4 * 1024 * 1024;

/** Turns off "Preload pages": DevTools can't intercept a prefetch, so it would bypass the address guard. */
const PREFERENCES = JSON.stringify({ net: { network_prediction_options: 2 } });

/** The browser named by CHROME_PATH if that is set, or else the first that is installed. */
export function findChromium(): string | undefined {
  const { CHROME_PATH, PATH = "" } = process.env;
  if (CHROME_PATH) return isExecutable(CHROME_PATH) ? resolve(CHROME_PATH) : undefined;
  const folders = PATH.split(delimiter).filter(Boolean);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => resolve(folder, name)));
  return [...onPath, ...MAC_APPLICATIONS].find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function chromiumFlags(): string[] {
  return [
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-gpu",
    "--no-pings",
    "--js-flags=--max-old-space-size=512",
    // Chromium refuses to start its own sandbox as root.
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
}

/** Environment variables that send Chromium's cache and configuration to `folder`, not the user's home. */
export function chromiumHome(folder: string): Record<string, string> {
  return { XDG_CACHE_HOME: folder, XDG_CONFIG_HOME: folder };
}

/** Sets up a folder to be Chromium's `--user-data-dir`. */
export async function makeProfile(folder: string): Promise<void> {
  await mkdir(join(folder, "Default"), { recursive: true });
  await writeFile(join(folder, "Default/Preferences"), PREFERENCES);
}

/** Makes Miniflare run this browser, by putting a wrapper script where it looks for its own download. */
export async function provideChromium(executable: string, stateFolder: string): Promise<void> {
  const cache = resolve(stateFolder, "browser");
  const script = join(cache, ".wrangler/chrome", cachedChrome());
  const settings = Object.entries(chromiumHome(cache)).map(([name, value]) => `${name}=${value}`);
  const command = ["env", ...settings, executable, ...chromiumFlags()].map(shellQuote).join(" ");
  // Miniflare names a new profile for each browser, so the script has to do what `makeProfile` does.
  const source = `#!/bin/sh
for flag; do
  case $flag in --user-data-dir=*)
    mkdir -p "\${flag#*=}/Default" && echo ${shellQuote(PREFERENCES)} >"\${flag#*=}/Default/Preferences" || exit
  esac
done
ulimit -d ${MOST_KIB_A_PROCESS} 2>/dev/null
exec ${command} "$@"
`;
  await mkdir(dirname(script), { recursive: true });
  await writeFile(script, source, { mode: 0o755 });
  process.env.XDG_CACHE_HOME = cache;
}

function cachedChrome(): string {
  const isArm = process.arch === "arm64";
  if (process.platform !== "darwin")
    return `linux${isArm ? "_arm" : ""}-${MINIFLARE_CHROME}/chrome-linux64/chrome`;
  const name = "Google Chrome for Testing";
  return `mac${isArm ? "_arm" : ""}-${MINIFLARE_CHROME}/chrome-mac-${process.arch}/${name}.app/Contents/MacOS/${name}`;
}
