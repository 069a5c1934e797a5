// The built engines, run by Node as a worker runs them.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import * as picture from "../../target/wasm/engines/picture.js";
import * as program from "../../target/wasm/engines/program.js";
import * as rain from "../../target/wasm/engines/rain.js";

/** @import { Kind, Order } from "../page/engine/types.ts" */
/** @typedef {{ engine: Kind, title: string, recipe: object, tiled?: boolean }} Work */
/** @typedef {Iterable<readonly [string, Uint8Array]>} Files */

/** @param {string} path From the top of the repository. */
export const at = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** @param {string} kind */
export const moduleOf = (kind) => readFileSync(at(`target/wasm/engines/${kind}_bg.wasm`));

for (const [kind, engine] of Object.entries({ picture, program, rain })) {
  engine.initSync({ module: moduleOf(kind) });
}

/**
 * @template {{ addFile(path: string, bytes: Uint8Array): void, free(): void }} Deck
 * @template T
 * @param {new (watcher: { report(): void }) => Deck} Deck
 * @param {Files} files
 * @param {(deck: Deck) => T} use
 */
export function withDeck(Deck, files, use) {
  const deck = new Deck({ report() {} });
  try {
    for (const [path, bytes] of files) deck.addFile(path, bytes);
    return use(deck);
  } finally {
    deck.free();
  }
}

/**
 * @param {Work} work
 * @param {Files} files
 * @param {Order} order
 */
export function save(work, files, order) {
  /** @type {[string, string]} */
  const given = [JSON.stringify(work), JSON.stringify(order)];
  const savers = {
    rain: () => withDeck(rain.Deck, files, (deck) => deck.saveRain(...given)),
    picture: () => withDeck(picture.Deck, files, (deck) => deck.savePicture(...given)),
    program: () => withDeck(program.Deck, files, (deck) => deck.saveProgram(...given)),
  };
  return Buffer.from(savers[work.engine]());
}

export { program };
