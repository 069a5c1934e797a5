// Makes files of what is on show, each on an engine of its own.

import { type Engine, type Job, withEngine } from "../engine/engine.ts";
import { failureOf, isAbort } from "../engine/failure.ts";
import { part } from "../engine/parts.ts";
import type { Bytes, Files, Kind, Order, Save, Work } from "../engine/types.ts";
import type { Show } from "../theatre/show.ts";
import { BACKDROP } from "./studio.ts";

const FRAMES_A_SECOND = 50;
/** Of a program that has no loop. */
const UNLOOPED_SECONDS = 5;

/** Of a video, a file has the frame on show. */
async function filesOf({ files, footage }: Show, job: Job): Promise<Files> {
  if (!footage) return files;
  job.notify?.("It has one frame of the video. `copperfall rain` saves them all.");
  return new Map([[BACKDROP, await footage.still()]]);
}

async function onCopy<T>(show: Show, job: Job, use: (api: Engine<Kind>["api"]) => Promise<T>) {
  return withEngine(show.kind, await filesOf(show, job), job, use);
}

export async function gif(show: Show, settings: Omit<Order, "output">, job: Job): Promise<Bytes> {
  const order = { ...settings, output: "gif" } as const;
  if (show.kind !== "program") return onCopy(show, job, (api) => api.save(show.work, order));
  const save = (work: Work, saves: Save[], order: Order) =>
    withEngine("program", show.files, job, async (api) => {
      await api.restoreSaves(saves);
      return api.save(work, order);
    });
  const { seconds, ...size } = order;
  if (seconds) {
    // Runs repeat, so the same saves and input give what the user has just seen.
    const [input, played] = await show.engine.run(show.engine.api.history());
    const frames = Math.min(played, seconds * FRAMES_A_SECOND);
    const replay = { ...show.work, recipe: { ...show.work.recipe, input } };
    return save(replay, show.firstSaves, { ...size, start: played - frames, frames });
  }
  return save(show.work, show.firstSaves, size).catch((thrown) => {
    if (isAbort(thrown) || failureOf(thrown).cause !== "noLoop") throw thrown;
    job.notify?.(`The program has no loop, so the GIF has its first ${UNLOOPED_SECONDS} seconds.`);
    return save(show.work, show.firstSaves, {
      ...size,
      frames: UNLOOPED_SECONDS * FRAMES_A_SECOND,
    });
  });
}

export async function floppy(show: Show, job: Job): Promise<Bytes> {
  const files = await filesOf(show, job);
  if (show.kind === "program") {
    return withEngine("program", files, job, (api) => api.dataDisk(show.work.recipe));
  }
  if (show.kind === "picture") {
    return withEngine("picture", files, job, (api) => api.floppy(show.work.recipe));
  }
  const baked = await withEngine("rain", files, job, (api) => api.bake(show.work.recipe));
  const path = "the baked rain";
  return withEngine("picture", new Map([[path, new Blob([baked])]]), job, (api) =>
    api.floppy({ path }),
  );
}

export async function page(show: Show, title: string, job: Job) {
  const ids = ["shell", `engine-${show.kind}`, `worker-${show.kind}`];
  const kit = (await Promise.all(ids.map(part))).map(({ outerHTML }) => outerHTML).join("");
  return onCopy(show, job, (api) => api.share({ ...show.work, title }, kit));
}
