import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { nearest } from "../lib/nearest.ts";
import { SETTING_NAMES } from "../lib/setting-names.ts";
import { MINUTE } from "../lib/time.ts";
import { findChromium } from "../local/chromium.ts";
import { type LocalService, launch } from "../local/launch.ts";
import { secretsPath } from "../local/secrets.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export async function serve(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args,
    options: {
      port: { type: "string", default: "8787" },
      state: { type: "string", default: ".nodcheck" },
      var: { type: "string", multiple: true, default: [] },
    },
  });
  const stateFolder = resolve(values.state);
  const chromium = findChromium();
  const settings = Object.fromEntries(values.var.map(readSetting));
  const service = await launch({ port: Number(values.port), stateFolder, settings, chromium });
  try {
    await refuseBadSettings(service);
    console.log(`nodcheck listening on ${service.url}\nSecrets: ${secretsPath(stateFolder)}`);
    const cron = setInterval(async () => (await service.miniflare.getWorker()).scheduled(), MINUTE);
    await new Promise((stop) => {
      // Miniflare's own handlers would exit at once, before storage is closed.
      for (const signal of SIGNALS) process.removeAllListeners(signal).on(signal, stop);
    });
    clearInterval(cron);
    return 0;
  } finally {
    await service.miniflare.dispose();
  }
}

function readSetting(assignment: string): [name: string, value: string] {
  const [, name = "", value = ""] = /^([^=]+)=(.*)$/s.exec(assignment) ?? [];
  if ((SETTING_NAMES as readonly string[]).includes(name)) return [name, value];
  throw new Error(`There is no setting ${name}. Did you mean ${nearest(name, SETTING_NAMES)?.name}?`);
}

async function refuseBadSettings({ url }: LocalService): Promise<void> {
  const { error, message } = await (await fetch(`${url}/healthz`)).json();
  if (error === "misconfigured") throw new Error(message);
}
