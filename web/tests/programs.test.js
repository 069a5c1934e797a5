// The page with programs: input, sound, saves and the editor.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { unzipSync, zipSync } from "fflate";
import {
  BLANK,
  click,
  downloaded,
  KEEPER,
  keep,
  open,
  PHONE,
  PLAYER,
  STILL,
  shows,
  titled,
  until,
  visit,
} from "./browser.js";
import { attempt, copperfall, folderWith } from "./native.js";

/** @import { Page } from "playwright-core" */

/** @param {Record<string, string>} files */
const zip = (files) =>
  zipSync(
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])),
  );
const GAME = { "Game.zip": zip({ "Game/Main.asc": KEEPER }) };
const STEERED = `${BLANK}Do : Colour 0,$F00*Abs(Jleft(1))+$F0*Abs(Fire(1))+$F : Wait Vbl : Loop`;

/** @type {(page: Page, listing: string) => Promise<void>} */
async function rewrite(page, listing) {
  await page.getByRole("textbox", { name: "Listing" }).press("Control+a");
  await page.keyboard.insertText(listing);
}

test("a zipped program takes typing, and finds its save after a reload", async (t) => {
  const page = await visit(t, PLAYER, STILL);
  await open(page, GAME);
  await shows(page, "00f");
  await keep(page, "f80");
  await page.getByText("1 file").waitFor();
  await page.reload();
  await open(page, GAME);
  await shows(page, "f80");

  await t.test("another program of the same name does not see it", async () => {
    const other = `${BLANK}Colour 0,$F0 : If Exist("Colour.txt") Then Colour 0,$F00`;
    await open(page, { "Game.zip": zip({ "Game/Main.asc": other }) });
    await shows(page, "0f0");
  });

  await t.test("it follows a renamed file", async () => {
    await open(page, { "Game (1).zip": GAME["Game.zip"] });
    await shows(page, "f80");
  });

  await t.test("it downloads as a save folder, and can be erased and restored", async () => {
    await page.click("#saves-box summary");
    const saves = await downloaded(page, "Download and erase");
    await shows(page, "00f");
    const files = Object.entries(unzipSync(saves.bytes)).filter(([path]) => !path.endsWith("/"));
    const given = ["--save-dir", folderWith(Object.fromEntries(files)), "--start", "50"];
    const frame = await copperfall(
      folderWith(GAME),
      "render",
      "Game.zip",
      ...given,
      "--frames",
      "1",
      "-o",
      "-",
    );
    assert.deepEqual([...frame.subarray(-3)], [0xff, 0x88, 0]);
    await page.setInputFiles("#choose-saves", saves.path);
    await shows(page, "f80");
  });
});

test("a save that another tab has made is kept when this one saves too", async (t) => {
  const page = await visit(t, PLAYER, STILL);
  const other = await page.context().newPage();
  await other.goto(page.url());
  for (const tab of [page, other]) {
    await open(tab, GAME);
    await shows(tab, "00f");
  }
  await keep(other, "0f0");
  await keep(page, "f00");
  await page.getByText("Another tab also saved").waitFor();
  const { bytes } = await downloaded(page, "Download the saves");
  const kept = Object.entries(unzipSync(bytes)).filter(([path]) => path.endsWith("/Colour.txt"));
  assert.deepEqual(kept.map(([, text]) => Buffer.from(text).toString().trim()).sort(), [
    "0f0",
    "f00",
  ]);
});

test("a listing is checked as it is typed, runs, stops at its line, and is kept", async (t) => {
  const page = await visit(t, PLAYER, STILL);
  const files = { "mine.asc": BLANK };
  await open(page, files);
  await page.locator(".ink-keyword").getByText("Screen Open").waitFor();
  await rewrite(page, `${BLANK}Rem\nGoto NOWHERE\n`);
  await page.locator("#problems").getByText("Line 3").waitFor();

  const faulty = `${BLANK}Dim A(2)\nColour 0,$F0F : Wait 9\nA(5)=1\n`;
  await rewrite(page, faulty);
  await page.keyboard.press("Control+Enter");
  await page.locator("#problems").getByText("Line 4").waitFor();
  await shows(page, "f0f");
  const { stderr } = await attempt(folderWith({ "mine.asc": faulty }), "run", "mine.asc");
  assert.equal(await page.textContent("#failure-text"), stderr);

  await page.reload();
  await open(page, files);
  await page.getByText("Edited, not yet run").waitFor();
  assert.equal((await downloaded(page, "Download the listing")).bytes.toString(), faulty);
  await click(page, "Revert");
  await page.getByText("Edited, not yet run").waitFor({ state: "hidden" });
});

test("a program that does not start can be mended, and an edit keeps the banks", async (t) => {
  const page = await visit(t, PLAYER, STILL);
  await open(page, { "wrong.asc": "For I=1 To 2\n" });
  await page.locator("#problems").getByText("Line 1").waitFor();
  await rewrite(page, BLANK);
  await click(page, "Run");
  await shows(page, "00f");

  const bank = Buffer.from("AmBk\0\x07\0\x01\x80\0\0\x0aDatas   \x0f\xf0", "latin1");
  const folder = folderWith({ "a.asc": BLANK, "a.abk": bank });
  await copperfall(folder, "build", "a.asc", "--bank", "a.abk", "-o", "a.AMOS");
  await page.setInputFiles("#choose-files", join(folder, "a.AMOS"));
  await titled(page, "a.AMOS");
  await page.locator(".ink-keyword").first().waitFor();
  await rewrite(page, `${BLANK}Colour 0,Deek(Start(7))`);
  await click(page, "Run");
  await shows(page, "ff0");
  await click(page, "Save");
  const disk = await downloaded(page, "Save ADF");
  assert.match(`${await copperfall(folder, "list", disk.path)}`, /Deek\(Start\(7\)\)/);
});

test("of several programs, the user picks one", async (t) => {
  const page = await visit(t, PLAYER, STILL);
  await open(page, { "Two.zip": zip({ "A.asc": BLANK, "B.asc": `${BLANK}Colour 0,$F00` }) });
  await page.getByRole("button", { name: "B.asc" }).click();
  await shows(page, "f00");
});

test("keys, a controller and the mouse reach a program, and a GIF replays them", async (t) => {
  const page = await visit(t, PLAYER, STILL);
  await open(page, { "steer.asc": STEERED });
  await shows(page, "00f");
  await page.keyboard.down("ArrowLeft");
  await shows(page, "f0f");
  await page.keyboard.up("ArrowLeft");
  await page.evaluate(() => {
    const pad = { axes: [0, 0], buttons: [{ pressed: true }] };
    Object.assign(navigator, { getGamepads: () => [null, pad] });
  });
  await shows(page, "0ff");
  await click(page, "Save");
  await page.selectOption("#gif-length", "The last 30 s");
  const { bytes } = await downloaded(page, "Save GIF");
  assert(bytes.includes(Buffer.from([0, 255, 255])));
  await click(page, "Close");

  const inside = "X Screen(X Mouse)>150 and X Screen(X Mouse)<170 and Mouse Key=2";
  await open(page, { "mouse.asc": `${BLANK}Repeat : Wait Vbl : Until ${inside} : Colour 0,$F00` });
  await shows(page, "00f");
  await page.hover("#screen");
  await page.mouse.down({ button: "right" });
  await shows(page, "f00");
});

test("a program's sound is played", async (t) => {
  const prepare = () => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      if (this.buffer?.getChannelData(0).some((sample) => sample !== 0)) document.title = "heard";
      start.call(this, when);
    };
  };
  const page = await visit(t, PLAYER, { ...STILL, prepare });
  await open(page, { "bell.asc": "Do : Bell : Wait 10 : Loop" });
  await titled(page, "bell.asc");
  await page.click("#screen");
  await until(
    () => page.title(),
    (title) => title === "heard",
  );
});

test("a phone has a joystick and a keyboard", async (t) => {
  const page = await visit(t, PLAYER, { ...STILL, ...PHONE });
  await open(page, { "steer.asc": STEERED });
  await shows(page, "00f");
  const touch = await page.context().newCDPSession(page);
  const touchPoints = [];
  for (const [id, target] of ["#stick", "#fire"].entries()) {
    const { x = 0, y = 0, height = 0 } = (await page.locator(target).boundingBox()) ?? {};
    touchPoints.push({ id, x: x + 15, y: y + height / 2 });
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  }
  await shows(page, "fff");
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await shows(page, "00f");

  await open(page, GAME);
  await titled(page, "Game.zip");
  await page.getByRole("button", { name: "Keyboard" }).tap();
  await page.keyboard.insertText("f0f");
  await page.getByRole("button", { name: "Return" }).tap();
  await shows(page, "f0f");
});

test("the GIF of a program's loop is the command line's", async (t) => {
  const files = {
    "blink.asc": `${BLANK}Do : Colour 0,$F00 : Wait 5 : Colour 0,$F0 : Wait 5 : Loop`,
  };
  const [page, folder] = [await visit(t, PLAYER, STILL), folderWith(files)];
  await open(page, files);
  await titled(page, "blink.asc");
  await click(page, "Save");
  await copperfall(folder, "render", "blink.asc", "--scale", "2", "-o", "blink.gif");
  assert(
    (await downloaded(page, "Save GIF")).bytes.equals(readFileSync(join(folder, "blink.gif"))),
  );
});
