// Layout, labels, the keyboard, and time.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import {
  BLANK,
  click,
  moves,
  open,
  PHONE,
  PLAYER,
  picture,
  STILL,
  shows,
  titled,
  until,
  visit,
} from "./browser.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, count: number) => Promise<void>} */
const refreshes = (page, count) =>
  page.evaluate(async (count) => {
    for (let done = 0; done < count; done++) await new Promise(requestAnimationFrame);
  }, count);

/** @param {Page} page */
async function audit(page) {
  const { violations } = /** @type {axe.AxeResults} */ (
    await page.evaluate(`${axe.source}; axe.run()`)
  );
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
    [],
  );
  const { width = 0 } = page.viewportSize() ?? {};
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
}

for (const [name, device] of Object.entries({ desktop: {}, phone: PHONE })) {
  test(`on a ${name}, each panel and dialog fits and passes axe's checks`, async (t) => {
    const page = await visit(t, PLAYER, { ...device, ...STILL });
    await page.getByText("More settings").click();
    await audit(page);
    for (const demo of ["Falls", "Hello"]) {
      await page.locator("#gallery").getByText(demo, { exact: true }).click();
      await titled(page, demo);
      await audit(page);
    }
    for (const dialog of ["Save", "Share"]) {
      await click(page, dialog);
      await audit(page);
      await page.keyboard.press("Escape");
    }
  });
}

test("with reduced motion the rain stands still, until the keyboard starts it", async (t) => {
  const page = await visit(t, PLAYER, STILL);
  await page.locator("#theatre.paused").waitFor();
  const first = await picture(page);
  await refreshes(page, 10);
  assert(first.green > 0);
  assert.equal((await picture(page)).hash, first.hash);
  const tab = () =>
    page.keyboard.press("Tab").then(() => page.evaluate("document.activeElement.id"));
  await until(tab, (id) => id === "screen");
  await page.keyboard.press("Space");
  await moves(page);
});

test("a program that reads every key does not trap the keyboard", async (t) => {
  const page = await visit(t, PLAYER, STILL);
  await open(page, {
    "tab.asc": `${BLANK}Do : Wait Vbl : If Inkey$=Chr$(9) Then Colour 0,$F00\nLoop`,
  });
  await shows(page, "00f");
  await page.keyboard.press("Tab");
  await shows(page, "f00");
  await page.keyboard.press("Shift+Tab");
  assert.equal(await page.evaluate("document.activeElement.id"), "share");
});

/** Puts the page's clock and its monitor in the test's hands, and counts the ticks that it asks for. */
function byHand() {
  const hand = { now: 0, ticks: 0, busy: 0, refresh: () => {} };
  const { postMessage } = Worker.prototype;
  /**
   * @this {Worker}
   * @param {[{ id: string, path?: string[] }, Transferable[]]} given
   */
  function post(...given) {
    const hear = (/** @type {MessageEvent} */ { data }) => {
      if (data.id !== given[0].id) return;
      hand.busy--;
      this.removeEventListener("message", hear);
    };
    if (given[0].path?.[0] === "tick") {
      hand.ticks++;
      hand.busy++;
      this.addEventListener("message", hear);
    }
    Reflect.apply(postMessage, this, given);
  }
  Object.assign(Worker.prototype, { postMessage: post });
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  hand.refresh = () => {
    for (const callback of waiting.splice(0)) callback(hand.now);
  };
  Object.assign(window, { hand, requestAnimationFrame: waiting.push.bind(waiting) });
  performance.now = () => hand.now;
}

/** @type {(page: Page, hertz: number, seconds: number) => Promise<number>} */
const pass = (page, hertz, seconds) =>
  page.evaluate(`(async () => {
    const [began, before] = [hand.now, hand.ticks];
    for (let count = 1; count <= ${hertz * seconds}; count++) {
      hand.now = began + count * 1000 / ${hertz};
      hand.refresh();
      while (hand.busy > 0) await new Promise((done) => setTimeout(done));
    }
    return hand.ticks - before;
  })()`);

test("any monitor gets 50 frames a second, and a hidden tab none", async (t) => {
  const page = await visit(t, PLAYER, { ...STILL, prepare: byHand });
  await open(page, { "clock.asc": `${BLANK}Do : Colour 0,Timer : Wait Vbl : Loop` });
  await until(
    () => page.textContent("#title"),
    (title) => title === "clock.asc",
  );
  await until(
    () => page.evaluate("hand.busy = document.querySelector('#theatre.controlled') ? 0 : 1"),
    (busy) => !busy,
  );
  const frame = async () => Number.parseInt((await picture(page)).middle, 16);
  await pass(page, 50, 1);
  for (const hertz of [30, 60, 144]) {
    const before = await frame();
    await pass(page, hertz, 1);
    assert(
      Math.abs((await frame()) - before - 50) <= 1,
      `${(await frame()) - before} at ${hertz} Hz`,
    );
  }
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  assert.equal(await pass(page, 60, 1), 0);
});
