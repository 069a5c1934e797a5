// The worker that runs AMOS programs.

import { expose } from "comlink";
import { Deck, initSync, type Show } from "#engines/program.js";
import { booth, json, owned } from "./booth.ts";
import type { Claim, Owner, Recipes, Review, Save, SaveChange, Work } from "./types.ts";

type Recipe = Recipes["program"];

function takeSaves(deck: Deck): SaveChange[] {
  return deck.takeSaves().map((change) => {
    const { path, gone, bytes } = change;
    change.free();
    return { path, gone, bytes: bytes && owned(bytes) };
  });
}

const { api, held, deck, show } = booth<Deck, Show>({
  init: initSync,
  Deck,
  play: (deck, work) => deck.playProgram(work),
  save: (deck, work, order) => deck.saveProgram(work, order),
  share: (deck, work, kit) => deck.shareProgram(work, kit),
  extras: (deck) => ({ saves: takeSaves(deck) }),
});

const program = {
  ...api,
  survey: (paths: string[]): Work[] => JSON.parse(deck().survey(json(paths))),
  listing: (recipe: Recipe) => deck().listing(json(recipe)),
  review: (recipe: Recipe): Review => JSON.parse(deck().review(json(recipe))),
  history: (): [input: string, frames: number] => JSON.parse(show().history()),
  dataDisk: (recipe: Recipe) => owned(deck().dataDisk(json(recipe))),
  zipSaves: () => owned(deck().zipSaves()),

  claim: (recipe: Recipe, home: string, owners: Owner[]): Claim =>
    JSON.parse(deck().claim(json(recipe), home, json(owners))),

  restoreSaves(saves: Save[]) {
    for (const { path, bytes } of saves) deck().restoreSave(path, bytes);
  },

  unzipSaves(name: string, zip: Uint8Array) {
    deck().unzipSaves(name, zip);
    return takeSaves(deck());
  },

  /** Ends the run, and gives what it has saved last. */
  finish() {
    held.show?.free();
    delete held.show;
    return takeSaves(deck());
  },
};

export type ProgramApi = typeof program;
expose(program);
