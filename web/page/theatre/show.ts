// A work on an engine of its own, with its saves.

import { type Engine, startEngine } from "../engine/engine.ts";
import type { Files, Kind, Save, Work, WorkOf } from "../engine/types.ts";
import { Shelf } from "../storage/shelf.ts";
import { note } from "./messages.ts";

/** A program that is stuck in one frame gets this long to hand over its last saves. */
const PATIENCE_MILLISECONDS = 2000;

/** Moving pictures for the rain to fall on. */
export interface Footage {
  /** The frame on show, unless it has been given already. */
  nextFrame(): ImageData | undefined;
  setPlaying(isPlaying: boolean): void;
  still(): Promise<Blob>;
  close(): void;
}

/** All that it takes to put a work on. */
export interface Piece {
  work: Work;
  files: Files;
  /** Where it is from, which its saves are known by. */
  home: string;
  footage?: Footage;
}

export interface ShowOf<K extends Kind> extends Piece {
  kind: K;
  work: WorkOf<K> & Work;
  engine: Engine<K>;
  shelf?: Shelf;
  /** The saves as the run found them. */
  firstSaves: Save[];
}
export type Show = { [K in Kind]: ShowOf<K> }[Kind];

/** Starts `piece`. A `running` show that saves in the same place is ended first. */
export async function openShow(piece: Piece, running?: Show): Promise<Show> {
  const { work, files, home, footage } = piece;
  const engine = await startEngine(work.engine, files);
  const show = { work, files, home, footage, kind: work.engine, engine, firstSaves: [] } as Show;
  try {
    if (show.kind === "program") await fetchSaves(show, running);
    const frame = footage?.nextFrame();
    if (show.kind === "rain" && frame) await engine.run(show.engine.api.feed(frame));
    await engine.run(engine.api.play(work));
    return show;
  } catch (thrown) {
    engine.stop();
    throw thrown;
  }
}

async function fetchSaves(show: ShowOf<"program">, running?: Show): Promise<void> {
  const { api, run } = show.engine;
  const claim = await run(api.claim(show.work.recipe, show.home, await Shelf.owners()));
  if (running?.shelf?.id === claim.owner.id) await closeShow(running);
  show.shelf = await Shelf.open(claim, note);
  show.firstSaves = show.shelf.saves;
  await run(api.restoreSaves(show.firstSaves));
}

const closings = new WeakMap<Show, Promise<void>>();

export const isClosed = (show: Show) => closings.has(show);

/** Ends a show, and settles when its last saves are stored. */
export function closeShow(show: Show): Promise<void> {
  const close = async () => {
    const deadline = setTimeout(show.engine.stop, PATIENCE_MILLISECONDS);
    if (show.kind === "program") {
      const last = await show.engine.run(show.engine.api.finish()).catch(() => []);
      await show.shelf?.apply(last);
    }
    clearTimeout(deadline);
    show.engine.stop();
  };
  const closing = closings.get(show) ?? close();
  closings.set(show, closing);
  return closing;
}
