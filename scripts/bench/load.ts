import { Agent, request } from "node:http";

export interface Load {
  requests: number;
  connections: number;
}

/** Posts the body again and again, each connection as its own agent. Any answer but 200 is an error. */
export async function requestsPerSecond(url: string, body: string, load: Load): Promise<number> {
  const agent = new Agent({ keepAlive: true });
  let left = load.requests;
  const start = performance.now();
  await Promise.all(
    Array.from({ length: load.connections }, async (_, connection) => {
      while (left-- > 0) await post(url, body, agent, `benchmark-agent-${connection}`);
    }),
  );
  const seconds = (performance.now() - start) / 1000;
  agent.destroy();
  return load.requests / seconds;
}

function post(url: string, body: string, agent: Agent, key: string): Promise<void> {
  return new Promise((resolve, reject) => {
    request(url, { method: "POST", agent, headers: { "X-Agent-Key": key } }, (response) => {
      const { statusCode } = response;
      response
        .resume()
        .on("end", () =>
          statusCode === 200 ? resolve() : reject(new Error(`${url} answered ${statusCode}`)),
        );
    })
      .on("error", reject)
      .end(body);
  });
}
