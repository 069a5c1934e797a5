// The licences that must travel with a page.

import { readFileSync } from "node:fs";
import { at } from "./engines.js";

/** @param {string} path */
const read = (path) => readFileSync(at(path), "utf8").trim();

/** @param {string[]} inputs The files that its script was made from. */
export function notices(inputs) {
  const packages = inputs.flatMap(
    (path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  /** @type {Map<string, string[]>} */
  const holders = new Map();
  for (const folder of new Set(packages)) {
    const { name, license } = JSON.parse(read(`web/${folder}/package.json`));
    const terms =
      license === "Apache-2.0" ? "Apache License, Version 2.0" : read(`web/${folder}/LICENSE`);
    holders.set(terms, [...(holders.get(terms) ?? []), name]);
  }
  return [
    `Copperfall\n${read("LICENSE-MIT")}`,
    `The fonts\n${read("art/fonts/LICENSE.txt")}`,
    ...[...holders].map(([terms, names]) => `${names.join(", ")}\n${terms}`),
  ].join("\n\n\n");
}
