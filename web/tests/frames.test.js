// The engines give the frames of the native build, byte for byte.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { at, program, save, withDeck } from "../tools/engines.js";
import { attempt, copperfall, folderWith } from "./native.js";

const PROBES = process.env.PROBES ?? at("tests/probes");
const VIEW = [112, 30, 340, 280];
/** The first frames, and one by which every probe has settled. */
const SPANS = [
  { start: 0, frames: 8 },
  { start: 1500, frames: 1 },
];

/** @param {string} folder */
function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return new Map(files.map((path) => [path, readFileSync(join(folder, path))]));
}

/**
 * @param {string} probe
 * @param {Map<string, Buffer>} files
 * @param {{ start: number, frames: number }} span
 */
async function compare(probe, files, span) {
  const [saves, path] = [folderWith(), basename(probe)];
  const options = `--start ${span.start} --frames ${span.frames} --view ${VIEW} --speed max -o -`;
  const native = attempt(
    dirname(probe),
    "render",
    path,
    "--save-dir",
    saves,
    ...options.split(" "),
  );
  const work = JSON.stringify({ title: path, recipe: { path, speed: 5000, view: VIEW } });
  const { frames, log } = withDeck(program.Deck, files, (deck) => {
    const frames = deck.saveProgram(work, JSON.stringify({ output: "ppm", ...span }));
    return { frames, log: deck.takeSaves().find(({ path }) => path.endsWith("/out.txt"))?.bytes };
  });
  const { failed, stdout, stderr } = await native;
  assert(!failed, stderr);
  assert(stdout.length > 0 && stdout.equals(frames), `${probe} differs from frame ${span.start}`);
  const nativeLog = join(saves, "volume-progdir/out.txt");
  assert.deepEqual(
    log && Buffer.from(log),
    existsSync(nativeLog) ? readFileSync(nativeLog) : undefined,
  );
}

const groups = readdirSync(PROBES, { withFileTypes: true }).filter((it) => it.isDirectory());
assert(groups.length > 0);
for (const { name } of groups) {
  test(`the probes of ${name}`, async (t) => {
    const files = filesIn(join(PROBES, name));
    const probes = [...files.keys()].filter((path) => /^[^/]+\.AMOS$/.test(path));
    assert(probes.length > 0);
    for (const probe of probes) {
      for (const span of SPANS) await compare(join(PROBES, name, probe), files, span);
    }
    t.diagnostic(`${probes.length} probes`);
  });
}

test("a cycling picture", async () => {
  const files = filesIn(at("demos"));
  const recipe = { path: "falls.iff", blend: true };
  const frames = save({ engine: "picture", title: "", recipe }, files, {
    output: "ppm",
    frames: 20,
  });
  const given = "render falls.iff --blend --frames 20 -o -".split(" ");
  assert(frames.equals(await copperfall(at("demos"), ...given)));
});

test("the rain effect", async () => {
  const work = /** @type {const} */ ({ engine: "rain", title: "", recipe: { seed: "7" } });
  const frames = save(work, [], { output: "ppm", start: 100, frames: 3, size: [640, 360] });
  const given = "rain --seed 7 --start 100 --frames 3 --size 640x360 -o -".split(" ");
  assert(frames.equals(await copperfall(at("demos"), ...given)));
});
