// The worker's side of an engine: what all three have in common.

import { transfer } from "comlink";
import type { Bytes, Extras, Files, Input, Layer, Order, Report, Tick, Watcher } from "./types.ts";

/** A page draws a bar at most this often, in milliseconds. */
const PROGRESS_EVERY = 50;

interface AnyDeck {
  addFile(path: string, bytes: Uint8Array): void;
  takeNotices(): string;
}

interface AnyShow {
  tick(now: number, input: string, queued?: number): string;
  takeSound(): Float32Array;
  setPaused(isPaused: boolean): void;
  setCrt(hasCrt: boolean): void;
  screenshot(): Uint8Array;
  free(): void;
}

interface Bindings<Deck, Show> {
  init(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  Deck: new (watcher: { report: Watcher }) => Deck;
  play(deck: Deck, work: string): Show;
  save(deck: Deck, work: string, order: string): Uint8Array;
  share(deck: Deck, work: string, kit: string): { html: string; files: string };
  extras(deck: Deck, show: Show, input: Input[], hasMoved: boolean): Extras;
}

interface Address {
  address: number;
  width: number;
  height: number;
}

export const json = JSON.stringify;

/** The bindings copy each array out of the module's memory. */
export const owned = (bytes: Uint8Array) => bytes as Bytes;

function present<T>(value: T | undefined): T {
  if (value === undefined) throw new Error("the engine has not started");
  return value;
}

export function booth<Deck extends AnyDeck, Show extends AnyShow>(bindings: Bindings<Deck, Show>) {
  const held: { memory?: WebAssembly.Memory; deck?: Deck; show?: Show } = {};
  const deck = () => present(held.deck);
  const show = () => present(held.show);
  const notices = (): string[] => JSON.parse(deck().takeNotices());

  async function lift(layer: Layer<Address> | null): Promise<Layer | null> {
    if (!layer) return null;
    const { address, width, height } = layer.pixels;
    const bytes = new Uint8ClampedArray(present(held.memory).buffer, address, width * height * 4);
    return { ...layer, pixels: await createImageBitmap(new ImageData(bytes, width, height)) };
  }

  const api = {
    async start(module: WebAssembly.Module, files: Files, watcher: Watcher) {
      let reported = -Infinity;
      const report: Watcher = (job, done, total) => {
        if (performance.now() - reported < PROGRESS_EVERY) return;
        reported = performance.now();
        watcher(job, done, total);
      };
      held.memory = bindings.init({ module }).memory;
      held.deck = new bindings.Deck({ report });
      for (const [path, file] of files) {
        const bytes = await file.arrayBuffer().catch((cause: Error) => {
          throw json({ text: `cannot read ${path}: ${cause.message}` });
        });
        held.deck.addFile(path, new Uint8Array(bytes));
      }
    },

    play(work: object) {
      held.show = bindings.play(deck(), json(work));
    },

    async tick(now: number, input: Input[], queued?: number): Promise<Report> {
      const began = performance.now();
      const tick: Tick<Address> = JSON.parse(show().tick(now, json(input), queued));
      const layers = Promise.all([lift(tick.picture), lift(tick.overlay)]);
      const extras = bindings.extras(deck(), show(), input, tick.picture !== null);
      const heard = { sound: show().takeSound(), notices: notices() };
      const [picture, overlay] = await layers;
      const cost = performance.now() - began;
      const bitmaps = [picture, overlay].flatMap((layer) => (layer ? [layer.pixels] : []));
      return transfer({ ...tick, ...extras, ...heard, picture, overlay, cost }, bitmaps);
    },

    setPaused: (isPaused: boolean) => show().setPaused(isPaused),
    setCrt: (hasCrt: boolean) => show().setCrt(hasCrt),
    screenshot: () => owned(show().screenshot()),
    save: (work: object, order: Order) => owned(bindings.save(deck(), json(work), json(order))),
    notices,

    share(work: object, kit: string): { page: Blob; files: string[] } {
      const { html, files } = bindings.share(deck(), json(work), kit);
      return { page: new Blob([html], { type: "text/html" }), files: JSON.parse(files) };
    },
  };
  return { api, held, deck, show };
}
