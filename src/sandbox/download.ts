import type { SandboxLanguage } from "../core/sandbox-protocol.ts";
import type { WorkerRole } from "./messages.ts";

export interface Downloaded {
  scripts: Record<WorkerRole, string>;
  files: Record<string, string>;
}

/** What the build writes beside Python's files, which are gzipped and cut into numbered parts. */
export interface PythonManifest {
  stamp: string;
  files: { name: string; type: string; parts: number }[];
}

/** Everything that a language needs, as blob URLs: the Web Workers can reach nothing else. */
export async function download(language: SandboxLanguage): Promise<Downloaded> {
  if (language === "javascript") {
    const [tests, solution] = await Promise.all([script("javascript/tests"), script("javascript/solution")]);
    return { scripts: { tests, solution }, files: {} };
  }
  const [worker, manifest] = await Promise.all([script("python/worker"), get("pyodide/manifest.json")]);
  const { files }: PythonManifest = JSON.parse(await manifest.text());
  const urls = await Promise.all(files.map(async (file) => [file.name, await assemble(file)]));
  return { scripts: { tests: worker, solution: worker }, files: Object.fromEntries(urls) };
}

async function script(name: string): Promise<string> {
  return URL.createObjectURL(await get(`${name}.js`));
}

async function assemble({ name, type, parts }: PythonManifest["files"][number]): Promise<string> {
  const { readable, writable } = new DecompressionStream("gzip");
  const whole = new Response(readable, { headers: { "Content-Type": type } }).blob();
  // One part at a time, since each is served through the Cloudflare Worker, which has little memory.
  for (let part = 0; part < parts; part++) {
    await (await get(`pyodide/${name}.${part}`))
      .stream()
      .pipeTo(writable, { preventClose: part < parts - 1 });
  }
  return URL.createObjectURL(await whole);
}

async function get(path: string): Promise<Blob> {
  const response = await fetch(`/sandbox/${path}`);
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.blob();
}
