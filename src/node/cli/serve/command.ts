import { resolve } from "node:path";
import { SETTING_NAMES } from "../../../core/lib/setting-names.ts";
import { findChromium } from "../../serve/chromium.ts";
import type { LaunchOptions } from "../../serve/launch.ts";
import { isKeptByNpm } from "../../serve/npm-options.ts";
import { secretsPath } from "../../serve/secrets.ts";
import { didYouMean, Failure } from "../../system/failure.ts";
import { onLossOfNpm, onSignal } from "../../system/signals.ts";
import { print } from "../../system/terminal.ts";
import { defineCommand, readPairs } from "../command.ts";
import { serveUntil } from "./serve-until.ts";

const HELP = `Runs the service on this machine. It needs no account.

Usage: nodcheck serve [options]

Options:
  --port N          The port on 127.0.0.1 (8787). 0 takes any free one.
  --state DIR       Where the database and the secrets are kept (.nodcheck).
  --var NAME=VALUE  A setting, such as CHECK_PRICE=0. Repeatable.
  --json            Print one line of JSON when ready.
  -h, --help        Print this help.

Pages are rendered with the Chromium in CHROME_PATH, or on PATH.`;

const FIRST_CALL = JSON.stringify({
  criteria: ["at least 3 boundary cases"],
  evidence: { boundary_cases: ["empty", "one", "many"] },
});

export const serveCommand = defineCommand({
  name: "serve",
  help: HELP,
  operands: 0,
  options: {
    port: { type: "string" },
    state: { type: "string" },
    var: { type: "string", multiple: true },
  },
  async run({ port, state, var: assignments, json }) {
    refuseOptionsKeptByNpm({ port, state, var: assignments });
    const options = {
      port: readPort(port ?? "8787"),
      stateFolder: resolve(state ?? ".nodcheck"),
      settings: readSettings(assignments),
      chromium: findChromium(),
    };
    let isStopping = false;
    const stopped = new Promise<void>((stop) => {
      onSignal(stop);
      onLossOfNpm(stop);
    }).then(() => {
      isStopping = true;
    });
    try {
      await serveUntil(options, stopped, (url) => print((json ? readyJson : greeting)(url, options)));
    } catch (error) {
      // Ctrl-C also kills workerd, so a request to it may fail during shutdown.
      if (!isStopping) throw error;
    }
    // Exit explicitly: only Miniflare's exit handlers can kill a browser that is still starting.
    process.exit(0);
  },
});

/** `npm start --port=9000` would otherwise serve on the default port. */
function refuseOptionsKeptByNpm(given: Record<string, unknown>): void {
  if (process.env.npm_lifecycle_event !== "start") return;
  const kept = Object.keys(given).find((name) => !given[name] && isKeptByNpm(name));
  if (kept)
    throw new Failure(`npm kept --${kept} for itself. Put -- before the options: npm start -- --${kept}.`);
}

function readPort(typed: string): number {
  if (/^\d{1,5}$/.test(typed) && Number(typed) <= 65_535) return Number(typed);
  throw new Failure(`--port must be a number from 0 to 65535, not "${typed}".`);
}

function readSettings(assignments: string[] | undefined): Record<string, string> {
  const settings = readPairs("--var NAME=VALUE", assignments);
  const [unknown] = settings.find(([name]) => !SETTING_NAMES.some((known) => known === name)) ?? [];
  if (unknown) throw new Failure(`There is no setting ${unknown}. ${didYouMean(unknown, SETTING_NAMES)}`);
  return Object.fromEntries(settings);
}

function greeting(url: string, { stateFolder, chromium }: LaunchOptions): string {
  return `nodcheck listening on ${url}

Make a first check:

  curl -s ${url}/v1/check -H 'X-Agent-Key: my-first-agent' -d '${FIRST_CALL}'

Or open ${url} in a browser.
The operator's key is OPERATOR_KEY in ${secretsPath(stateFolder)}
${chromium ? `Pages are rendered with ${chromium}` : noChromium()}`;
}

function noChromium(): string {
  const where = process.env.CHROME_PATH ? "at CHROME_PATH" : "on PATH";
  return `No Chromium was found ${where}, so pages won't be rendered, nor code run. Install it, or set CHROME_PATH.`;
}

function readyJson(url: string, { stateFolder, chromium }: LaunchOptions): string {
  return JSON.stringify({
    url,
    state: stateFolder,
    secrets: secretsPath(stateFolder),
    chromium: chromium ?? null,
  });
}
