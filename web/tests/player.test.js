// The page with rain and pictures.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { at } from "../tools/engines.js";
import {
  click,
  demo,
  downloaded,
  moves,
  open,
  PLAYER,
  picture,
  serve,
  titled,
  until,
  visit,
} from "./browser.js";
import { attempt, copperfall, folderWith } from "./native.js";

const PHOTO = readFileSync(at("docs/images/default.jpg"));

test("it opens on green rain, which presets, sliders, keys and preset files change", async (t) => {
  const page = await visit(t);
  const { red, green, blue } = await moves(page);
  assert(green > 2 * red && green > blue);
  await click(page, "Red alert");
  await until(
    () => picture(page),
    ({ red, green }) => red > 2 * green,
  );
  await page.getByRole("slider", { name: "Speed" }).fill("2.5");
  await page.locator("#screen").press("+");
  await until(
    () => page.getByRole("slider", { name: "Speed" }).inputValue(),
    (it) => it === "2.75",
  );
  await click(page, "Save");
  const preset = await downloaded(page, "Save TOML");
  assert.match(preset.bytes.toString(), /^speed = 2\.75$/m);
  await open(page, { "blue.toml": 'base = "digital-rain"\ncolor = "blue"' });
  await until(
    () => picture(page),
    ({ red, blue }) => blue > 2 * red,
  );
});

test("from a host it asks for nothing but itself, and its policy lets nothing out", async (t) => {
  const { origin, asked } = await serve(t, { "/": readFileSync(PLAYER) });
  const page = await visit(t, `${origin}/`);
  await moves(page);
  assert.deepEqual(page.faults, []);
  const ask = (/** @type {string} */ address) =>
    fetch(address).then(
      () => "sent",
      () => "refused",
    );
  for (const asker of [page, ...page.workers()]) {
    assert.equal(
      await /** @type {typeof page} */ (asker).evaluate(ask, `${origin}/out`),
      "refused",
    );
  }
  assert.equal(page.workers().length, 1);
  assert.deepEqual(asked, ["/"]);
  await page.close();
  page.faults.length = 0;
});

test("every demo plays", async (t) => {
  const page = await visit(t);
  await page.locator("#gallery button").first().waitFor();
  for (const card of await page.locator("#gallery button").all()) {
    await card.click();
    await titled(page, await card.locator("strong").innerText());
    await moves(page);
    assert(await page.locator("#failure").isHidden());
  }
});

test("a picture shows its palette and ranges, and saves as the command line does", async (t) => {
  const [page, files] = [await visit(t), { "falls.iff": demo("falls.iff") }];
  await open(page, files);
  await titled(page, "falls.iff");
  await moves(page);
  assert.match(await page.locator("#ranges li").first().innerText(), /Colours \d+–\d+\s+[\d.]+\/s/);
  assert.equal(await page.locator("#palette i").count(), 32);
  const colours = await page.innerHTML("#palette");
  await until(
    () => page.innerHTML("#palette"),
    (now) => now !== colours,
  );

  await click(page, "Save");
  const folder = folderWith(files);
  for (const [button, ...options] of [["Save GIF", "--scale", "2"], ["Save ADF"]]) {
    const { name, bytes } = await downloaded(page, `${button}`);
    await copperfall(folder, "render", "falls.iff", "-o", name, ...options);
    assert(bytes.equals(readFileSync(join(folder, name))), `${name} differs`);
  }
  const png = await downloaded(page, "Save PNG");
  assert.deepEqual([png.name, png.bytes.readUint32BE(16)], ["falls.png", 320]);
});

test("a long GIF shows its progress, leaves the rain falling, and can be cancelled", async (t) => {
  const page = await visit(t);
  await click(page, "Save");
  await page.selectOption("#gif-size", "960 × 540");
  await page.selectOption("#gif-length", "8 s loop");
  await click(page, "Save GIF");
  await page.getByText(/saving: \d+ of 400 frames/).waitFor();
  await moves(page);
  await click(page, "Cancel");
  await page.locator("#save-progress").waitFor({ state: "hidden" });
  await until(
    async () => page.workers().length,
    (count) => count === 1,
  );
  assert.equal((await downloaded(page, "Save ADF")).bytes.length, 880 * 1024);
});

test("a photo becomes rain, and can be seen as it is", async (t) => {
  const page = await visit(t);
  await open(page, { "cat.jpg": PHOTO });
  await titled(page, "cat.jpg");
  await page.getByRole("slider", { name: "Amount" }).waitFor();
  await moves(page);
  await click(page, "Show the picture itself");
  await page.getByText("true colour").waitFor();
  await click(page, "Save");
  assert.equal((await downloaded(page, "Save ADF")).bytes.length, 880 * 1024);
  await page.getByText("the disk has a version that fits").waitFor();
});

test("the browser reads the pictures and videos that the command line leaves to ffmpeg", async (t) => {
  const [page, folder] = [await visit(t), folderWith({ "falls.iff": demo("falls.iff") })];
  await copperfall(folder, "render", "falls.iff", "--frames", "25", "-o", "clip.webm");
  await page.setInputFiles("#choose-files", join(folder, "clip.webm"));
  await titled(page, "clip.webm");
  await page.getByRole("slider", { name: "Amount" }).fill("0");
  await until(
    () => picture(page),
    ({ green, blue }) => blue > 0.8 * green,
  );
  await moves(page);

  await copperfall(folder, "render", "falls.iff", "--size", "16x16", "-o", "icon.png");
  const png = readFileSync(join(folder, "icon.png"));
  const header = Buffer.from("000001000100" + "1010000001002000" + "0000000016000000", "hex");
  header.writeUint32LE(png.length, 14);
  await open(page, { "icon.ico": Buffer.concat([header, png]) });
  await titled(page, "icon.ico");
  await page.getByText("16 × 16").waitFor();
});

test("a folder of pictures is a list, and a dropped file plays", async (t) => {
  const page = await visit(t);
  const pictures = { "Art/b.iff": demo("matrix.iff"), "Art/A.iff": demo("falls.iff") };
  const folder = folderWith({ ...pictures, "Art/.hidden.iff": demo("near.iff"), "Art/notes": "x" });
  await page.setInputFiles("#choose-folder", join(folder, "Art"));
  await titled(page, "A.iff");
  await click(page, "2 to play");
  await page.getByRole("button", { name: "b.iff" }).click();
  await titled(page, "b.iff");
  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped.iff"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [...demo("near.iff")],
  );
  await titled(page, "dropped.iff");
});

test("a bad file gets the command line's message, and the rain goes on", async (t) => {
  const page = await visit(t);
  const files = {
    "empty.iff": "",
    "<img src=x onerror=alert(1)>.bin": new Uint8Array([1, 0, 0, 0, 9]),
    "short.iff": demo("falls.iff").subarray(0, 24),
    "broken.zip": "PK\x03\x04\0\0\0\0",
  };
  for (const [name, contents] of Object.entries(files)) {
    const { failed, stderr } = await attempt(folderWith(files), "render", name, "-o", "out.png");
    assert(failed);
    await open(page, { [name]: contents });
    await page.getByRole("alert").getByText(name).waitFor();
    assert.equal(await page.textContent("#failure-text"), stderr);
  }
  await moves(page);
  await click(page, "Dismiss");
  assert(await page.locator("#failure").isHidden());
});
