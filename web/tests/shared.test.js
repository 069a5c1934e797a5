// Shared pages, from the button and from the command line.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { at } from "../tools/engines.js";
import {
  BLANK,
  click,
  demo,
  downloaded,
  KEEPER,
  keep,
  moves,
  open,
  PLAYER,
  serve,
  shows,
  titled,
  visit,
} from "./browser.js";
import { attempt, attemptWith, copperfall, folderWith } from "./native.js";

const MOST_BYTES_OF_RAIN = 1_500_000;
const MARKUP = "</script><!--<script>document.title='broken'</script>&amp;";

/** @param {string} path */
function contentsOf(path) {
  const [, json = ""] = readFileSync(path, "utf8").match(/<script id="work"[^>]*>([^<]*)/) ?? [];
  const files = Object.entries(JSON.parse(json).files);
  return new Map(files.map(([name, text]) => [name, gunzipSync(Buffer.from(text, "base64"))]));
}

for (const command of ["rain", "render"]) {
  test(`the page of \`copperfall ${command}\` is small, and rains`, async (t) => {
    const folder = folderWith();
    await copperfall(folder, command, "-o", "rain.html");
    assert(statSync(join(folder, "rain.html")).size < MOST_BYTES_OF_RAIN);
    const { red, green } = await moves(await visit(t, join(folder, "rain.html")));
    assert(green > 2 * red);
  });
}

test("the button shares the look on show, under any title", async (t) => {
  const page = await visit(t);
  await click(page, "Red alert");
  await page.locator("#presets [aria-pressed=true]").getByText("Red alert").waitFor();
  await click(page, "Share");
  await page.getByLabel("Title").fill(MARKUP);
  const { path, bytes } = await downloaded(page, "Save the page");
  assert(bytes.length < MOST_BYTES_OF_RAIN);
  await page.goto(`file://${encodeURIComponent(path).replaceAll("%2F", "/")}`);
  const { red, green } = await moves(page);
  assert(red > 2 * green);
  assert.equal(await page.title(), MARKUP);
});

test("a page has its photo without the camera's notes", async (t) => {
  const photo = readFileSync(at("docs/images/default.jpg"));
  const comment = Buffer.from("\xff\xfe\0\x0aAt home!", "latin1");
  const folder = folderWith({
    "me.jpg": Buffer.concat([photo.subarray(0, 2), comment, photo.subarray(2)]),
  });
  for (const command of ["render", "rain"]) {
    await copperfall(folder, command, join(folder, "me.jpg"), "-o", "page.html");
    const [file] = contentsOf(join(folder, "page.html")).values();
    assert(file && !file.includes("At home!"));
    assert(!readFileSync(join(folder, "page.html")).includes(folder));
  }
  await moves(await visit(t, join(folder, "page.html")));
});

test("a page of a picture has its ranges", async (t) => {
  const folder = folderWith({ "still.iff": demo("matrix.iff") });
  await copperfall(folder, "render", "still.iff", "--cycle", "1-31@20", "--crt", "-o", "it.html");
  const page = await visit(t, join(folder, "it.html"));
  await moves(page);
  assert.equal(await page.getAttribute("#crt", "aria-pressed"), "true");
});

test("a page of a program holds only the files that it uses, and lists them", async (t) => {
  const listing = `${BLANK}Rem ${MARKUP}\nOpen In 1,"Game:Data/<!--colour" : Input #1,C : Colour 0,C`;
  const files = { "main.asc": listing, "Data/<!--colour": "$F0F\r\n", "diary.txt": "private" };
  const folder = folderWith(files);
  for (const command of ["render", "build"]) {
    const listed = `${await copperfall(folder, command, "main.asc", "-o", `${command}.html`)}`;
    const held = [...contentsOf(join(folder, `${command}.html`)).keys()];
    assert.deepEqual(held, ["Game/Data/<!--colour", "Game/main.AMOS"]);
    assert(held.every((name) => listed.includes(name)));
    await shows(await visit(t, join(folder, `${command}.html`)), "f0f");
  }
  const page = await visit(t);
  await page.setInputFiles("#choose-folder", folder);
  await shows(page, "f0f");
  await click(page, "Share");
  const { path } = await downloaded(page, "Save the page");
  assert.equal(contentsOf(path).size, 2);
  await shows(await visit(t, path), "f0f");
});

test("two pages keep their own saves", async (t) => {
  const folder = folderWith({ "main.asc": KEEPER });
  for (const name of ["one", "two"])
    await copperfall(folder, "build", "main.asc", "-o", `${name}.html`);
  const page = await visit(t, join(folder, "one.html"));
  /** @type {(name: string, colour: string) => Promise<unknown>} */
  const find = (name, colour) =>
    page.goto(`file://${folder}/${name}.html`).then(() => shows(page, colour));
  await shows(page, "00f");
  await keep(page, "f00");
  // The same program brings a copy to its new address.
  await find("two", "f00");
  await keep(page, "0f0");
  await find("one", "f00");
  await find("two", "0f0");
});

test("in a sandboxed frame it plays, and says that the saves are not kept", async (t) => {
  const folder = folderWith({ "main.asc": KEEPER });
  await copperfall(folder, "build", "main.asc", "-o", "game.html");
  const frame = '<iframe src="/game" sandbox="allow-scripts" width="640" height="512"></iframe>';
  const pages = {
    "/": `<link rel="icon" href="data:,">${frame}`,
    "/game": readFileSync(join(folder, "game.html")),
  };
  const page = await visit(t, `${(await serve(t, pages)).origin}/`);
  const [, inner] = page.frames();
  assert(inner);
  await shows(inner, "00f");
  await keep(page, "f00", inner);
  await inner.getByText("does not keep the saves").waitFor();
});

test("an edited listing is shared as it runs", async (t) => {
  const page = await visit(t);
  await open(page, { "mine.asc": BLANK });
  await titled(page, "mine.asc");
  await page.locator(".ink-keyword").first().waitFor();
  await page.getByRole("textbox", { name: "Listing" }).press("Control+End");
  await page.keyboard.insertText("Colour 0,$FF0");
  await click(page, "Run");
  await shows(page, "ff0");
  await click(page, "Share");
  await shows(await visit(t, (await downloaded(page, "Save the page")).path), "ff0");
});

test("what a page cannot hold is refused", async () => {
  const folder = folderWith();
  for (const [reason, ...given] of [
    ["--frames does not apply to a page", "render", "--frames", "9"],
    ["only the built-in font", "rain", "--font", "serif"],
    ["only the built-in font", "rain", "--text", "漢"],
  ]) {
    const { failed, stderr } = await attempt(folder, ...given, "-o", "no.html");
    assert(failed && stderr.includes(`${reason}`), stderr);
  }
});

test("a player that is damaged is refused, and is never replaced", async () => {
  const folder = folderWith({
    "short.html": "<!doctype html>",
    "index.html": readFileSync(PLAYER),
  });
  for (const [kit, reason] of [
    ["short.html", "`scripts/web` builds it"],
    ["index.html", "input"],
  ]) {
    const { failed, stderr } = await attemptWith({ COPPERFALL_PLAYER: kit }, folder, [
      "rain",
      "-o",
      "index.html",
    ]);
    assert(failed && stderr.includes(`${reason}`), stderr);
  }
});
