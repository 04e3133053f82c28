import { once } from "node:events";
import { createServer } from "node:net";
import { MINUTE } from "../../../core/lib/time.ts";
import { tieToChildren } from "../../serve/children.ts";
import { type LaunchOptions, type LocalService, launch } from "../../serve/launch.ts";
import { withStateFolder } from "../../serve/state-folder.ts";
import { asFailure, Failure } from "../../system/failure.ts";
import { printable } from "../../system/terminal.ts";

/** Runs the service and its cron until `stopped` settles. */
export async function serveUntil(
  options: LaunchOptions,
  stopped: Promise<void>,
  announce: (url: string) => void,
): Promise<void> {
  await refuseTakenPort(options.port);
  await withStateFolder(options.stateFolder, async () => {
    const runtimeEnded = tieToChildren().then(
      () => new Failure("workerd, which runs the service, has ended. Start it again."),
    );
    const service = await launch(options);
    const cron = setInterval(runCron, MINUTE, service);
    try {
      await refuseBadSettings(service);
      announce(service.url);
      const failure = await Promise.race([stopped, runtimeEnded]);
      if (failure) throw failure;
    } finally {
      clearInterval(cron);
      await service.miniflare.dispose();
    }
  });
}

/** Tries the port first, because workerd prints a native stack trace if it can't listen. */
async function refuseTakenPort(port: number): Promise<void> {
  const trial = createServer().listen(port, "127.0.0.1");
  await once(trial, "listening").catch(({ code }: NodeJS.ErrnoException) => {
    const problem = code === "EADDRINUSE" ? "is already in use" : `can't be used (${code})`;
    throw new Failure(`Port ${port} ${problem}. Choose another with --port.`);
  });
  await once(trial.close(), "close");
}

/** Only the Worker can validate its settings, and it reports a bad one at /healthz. */
async function refuseBadSettings({ miniflare, url }: LocalService): Promise<void> {
  const health = await miniflare.dispatchFetch(`${url}/healthz`);
  const { error, message } = (await health.json()) as { error?: string; message: string };
  if (error === "misconfigured") throw new Failure(message, { error });
  if (error) console.error(`nodcheck serve: /healthz answers ${error}. ${message}`);
}

async function runCron({ miniflare }: LocalService): Promise<void> {
  try {
    const { outcome } = await (await miniflare.getWorker()).scheduled();
    if (outcome !== "ok") throw new Error(outcome);
  } catch (error) {
    const cause = printable(asFailure(error).message);
    console.error(`nodcheck serve: the cron failed (${cause}). It runs again in a minute.`);
  }
}
