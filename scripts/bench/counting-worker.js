// Runs the Worker's cron at /cron, and answers with what it sent to D1 and to the network.
import worker from "./worker.js";

const send = globalThis.fetch;

export default {
  async fetch(request, env, execution) {
    if (new URL(request.url).pathname !== "/cron") return worker.fetch(request, env, execution);
    const used = { queries: 0, subrequests: 0 };
    const DB = {
      prepare: (text) => env.DB.prepare(text),
      batch(statements) {
        used.queries += statements.length;
        used.subrequests++;
        return env.DB.batch(statements);
      },
    };
    globalThis.fetch = (...args) => {
      used.subrequests++;
      return send(...args);
    };
    await worker.scheduled({ scheduledTime: Date.now() }, { ...env, DB }, execution);
    return Response.json(used);
  },
};
