// The page's demos, each with a picture that its own engine draws.

import { readFileSync } from "node:fs";
import { at, save } from "./engines.js";

/** @import { Work } from "./engines.js" */
/** @typedef {{ work: Work, blurb: string, files: string[], poster?: object, start?: number }} Demo */

/** @type {(title: string, blurb: string, look?: string) => Demo} */
const rain = (title, blurb, look = 'base = "digital-rain"') => ({
  work: { engine: "rain", title, recipe: { look } },
  blurb,
  files: [],
  poster: { look: `${look}\ncell-size = 72` },
});

/** @type {(title: string, blurb: string, path: string, ...others: string[]) => Demo} */
const program = (title, blurb, path, ...others) => ({
  work: { engine: "program", title, recipe: { path } },
  blurb,
  files: [path, ...others],
  start: 150,
});

/** @type {Demo[]} */
const DEMOS = [
  rain("Digital rain", "Drop a photo in"),
  rain("Wake up", "Write a message", 'base = "digital-rain"\npalette = "neon"\ntext = "WAKE UP"'),
  program("Paper Crane", "A game: fire flaps", "crane/Crane.AMOS"),
  {
    work: { engine: "picture", title: "Falls", recipe: { path: "falls.iff" } },
    blurb: "Colour cycling",
    files: ["falls.iff"],
  },
  {
    work: {
      engine: "picture",
      title: "Amiga rain",
      recipe: { path: "matrix.iff", ranges: ["1-31@-12.5"] },
      tiled: true,
    },
    blurb: "In 32 colours",
    files: ["matrix.iff"],
  },
  program("Hello", "Edit the listing", "hello.asc"),
  program("Two layers", "Dual playfield", "matrix-layers.asc", "matrix.iff", "near.iff"),
  program("Dusk", "A copper sky", "matrix-copper.asc", "matrix.iff"),
  program("CPC rain", "After a ten-liner", "cpc-rain.asc"),
];

/** @param {string} name */
const read = (name) => /** @type {const} */ ([name, readFileSync(at(`demos/${name}`))]);

/** @param {Demo} demo */
function thumbnail({ work, files, poster, start }) {
  const still = poster ? { ...work, recipe: poster } : work;
  const png = save(still, files.map(read), { output: "png", start, size: poster && [272, 152] });
  return `data:image/png;base64,${png.toString("base64")}`;
}

/**
 * `Demos` in `page/studio/gallery.ts`.
 * @param {(bytes: Uint8Array) => string} pack
 */
export function demos(pack) {
  const files = DEMOS.flatMap(({ files }) => files).map(read);
  return {
    demos: DEMOS.map((demo) => {
      const { work, blurb, files } = demo;
      return { work, blurb, paths: files, thumbnail: thumbnail(demo) };
    }),
    files: Object.fromEntries(files.map(([name, bytes]) => [name, pack(bytes)])),
  };
}
