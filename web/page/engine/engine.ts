// The page's side of an engine. Each show and each job has a worker of its own, so that none can
// freeze the page or harm another, and its memory goes with it.

import { proxy, type Remote, wrap } from "comlink";
import { unpackPart } from "./parts.ts";
import type { PictureApi } from "./picture.ts";
import type { ProgramApi } from "./program.ts";
import type { RainApi } from "./rain.ts";
import type { Files, Kind, Watcher } from "./types.ts";

interface Apis {
  rain: RainApi;
  picture: PictureApi;
  program: ProgramApi;
}

export type Api<K extends Kind> = Remote<Apis[K]>;
/** What every engine can do. */
export type AnyApi = Remote<Pick<RainApi, keyof RainApi & keyof PictureApi>>;

export interface Engine<K extends Kind> {
  api: Api<K> & AnyApi;
  /** Settles as `work` does, or fails with an `AbortError` once the engine is stopped. */
  run<T>(work: Promise<T>): Promise<T>;
  stop(): void;
}

export interface Job {
  signal?: AbortSignal;
  watcher?: Watcher;
  notify?(notice: string): void;
}

const compiled = new Map<Kind, Promise<[WebAssembly.Module, string]>>();

function compile(kind: Kind): Promise<[WebAssembly.Module, string]> {
  const module = async () =>
    WebAssembly.compile(await (await unpackPart(`engine-${kind}`)).arrayBuffer());
  const script = async () =>
    URL.createObjectURL(
      new Blob([await unpackPart(`worker-${kind}`)], { type: "text/javascript" }),
    );
  const both = compiled.get(kind) ?? Promise.all([module(), script()]);
  compiled.set(kind, both);
  return both;
}

export async function startEngine<K extends Kind>(
  kind: K,
  files: Files,
  { signal, watcher = () => {} }: Job = {},
): Promise<Engine<K>> {
  const [module, script] = await compile(kind);
  signal?.throwIfAborted();
  const worker = new Worker(script);
  const life = new AbortController();
  const stop = (reason?: Error) => {
    worker.terminate();
    life.abort(reason);
  };
  signal?.addEventListener("abort", () => stop(), { signal: life.signal });
  worker.onerror = () =>
    stop(new Error("this browser, or this site, does not let the player start"));
  const run = <T>(work: Promise<T>) =>
    new Promise<T>((resolve, reject) => {
      life.signal.throwIfAborted();
      const fail = () => reject(life.signal.reason);
      life.signal.addEventListener("abort", fail);
      work.then(resolve, reject).finally(() => life.signal.removeEventListener("abort", fail));
    });
  const api = wrap(worker) as unknown as Engine<K>["api"];
  try {
    await run(api.start(module, files, proxy(watcher)));
  } catch (thrown) {
    stop();
    throw thrown;
  }
  return { api, run, stop };
}

/** Does one job on an engine of its own. */
export async function withEngine<K extends Kind, T>(
  kind: K,
  files: Files,
  job: Job,
  use: (api: Engine<K>["api"]) => Promise<T>,
): Promise<T> {
  const { api, run, stop } = await startEngine(kind, files, job);
  try {
    const result = await run(use(api));
    for (const notice of await run(api.notices())) job.notify?.(notice);
    return result;
  } finally {
    stop();
  }
}
