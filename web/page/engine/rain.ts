// The worker that plays the rain effect.

import { expose } from "comlink";
import { Deck, Feed, initSync, type Show } from "#engines/rain.js";
import { booth, json, owned } from "./booth.ts";
import type { LookReport, Recipes } from "./types.ts";

let feed: Feed | undefined;
const lookOf = (show: Show): LookReport => JSON.parse(show.describeLook());

const { api, deck, show } = booth<Deck, Show>({
  init: initSync,
  Deck,
  play: (deck, work) => (feed ? deck.playFeed(work, feed) : deck.playRain(work)),
  save: (deck, work, order) => deck.saveRain(work, order),
  share: (deck, work, kit) => deck.shareRain(work, kit),
  extras: (_, show, input) => (input.some((it) => "text" in it) ? { look: lookOf(show) } : {}),
});

const rain = {
  ...api,
  look: () => lookOf(show()),
  bake: (recipe: Recipes["rain"]) => owned(deck().bake(json(recipe))),

  setDial(name: string, value: string) {
    show().setDial(name, value);
    return lookOf(show());
  },

  setLook(name: string, text: string) {
    const warnings = show().setLook(name, text);
    return { look: lookOf(show()), warnings };
  },

  /** Gives the rain a video's next frame. The first comes before `play`. */
  feed({ width, height, data }: ImageData) {
    feed ??= new Feed();
    feed.push(width, height, new Uint8Array(data.buffer));
  },
};

export type RainApi = typeof rain;
expose(rain);
