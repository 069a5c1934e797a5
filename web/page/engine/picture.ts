// The worker that plays pictures and animations.

import { expose } from "comlink";
import { Deck, initSync, type Show } from "#engines/picture.js";
import { booth, json, owned } from "./booth.ts";
import type { PictureFacts, Recipes } from "./types.ts";

type Recipe = Recipes["picture"];

let tellsPalette = false;

const { api, deck, show } = booth<Deck, Show>({
  init: initSync,
  Deck,
  play: (deck, work) => deck.playPicture(work),
  save: (deck, work, order) => deck.savePicture(work, order),
  share: (deck, work, kit) => deck.sharePicture(work, kit),
  extras: (_deck, show, _input, hasMoved) =>
    tellsPalette && hasMoved ? { palette: owned(show.palette()) } : {},
});

const picture = {
  ...api,
  facts: (recipe: Recipe): PictureFacts => JSON.parse(deck().facts(json(recipe))),
  floppy: (recipe: Recipe) => owned(deck().floppy(json(recipe))),

  /** Gives the palette, and has each later frame bring its own. */
  followPalette() {
    tellsPalette = true;
    return owned(show().palette());
  },

  backdrop(recipe: Recipe, ifPhoto: boolean) {
    const file = deck().backdrop(json(recipe), ifPhoto);
    return file && new Blob([owned(file)]);
  },
};

export type PictureApi = typeof picture;
expose(picture);
