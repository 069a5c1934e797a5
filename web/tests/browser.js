// A real Chromium, and what the tests do with a page.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { at } from "../tools/engines.js";
import { folderWith } from "./native.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Frame, Page } from "playwright-core" */

export const PLAYER = at("target/web/index.html");
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
/** The first rain then stands still, which spares the CPU. A program still runs. */
export const STILL = /** @type {const} */ ({ reducedMotion: "reduce" });
/** Long, since no test is about time. */
const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

const folders = process.env.PATH?.split(delimiter) ?? [];
const names = ["chromium", "chromium-browser", "google-chrome"];
const executablePath =
  process.env.CHROMIUM ??
  names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
assert(executablePath, "the tests need Chromium on the path, or its file in CHROMIUM");
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/**
 * Opens a file or an address in a new profile. The test fails if the page throws, breaks its own
 * policy, or asks for anything but pages.
 * @param {TestContext} test
 * @param {string} target
 * @param {BrowserContextOptions & { prepare?: () => void }} options
 */
export async function visit(test, target = PLAYER, { prepare, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 640 }, ...options });
  /** @type {string[]} */
  const faults = [];
  context.setDefaultTimeout(PATIENCE);
  context.on("weberror", (thrown) => faults.push(`${thrown.error().stack}`));
  context.on("console", (said) => said.type() === "error" && faults.push(said.text()));
  context.on("request", (request) => {
    const isOwn = request.isNavigationRequest() || /^(blob|data):/.test(request.url());
    if (!isOwn) faults.push(`it asked for ${request.url()}`);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (prepare) await context.addInitScript(prepare);
  const page = await context.newPage();
  await page.goto(target.startsWith("http:") ? target : pathToFileURL(target).href);
  return Object.assign(page, { faults });
}

/**
 * Serves pages on this computer, and notes each path that is asked for.
 * @param {TestContext} test
 * @param {Record<string, string | Buffer>} pages
 */
export async function serve(test, pages) {
  /** @type {string[]} */
  const asked = [];
  const server = createServer(({ url = "" }, response) => {
    asked.push(url);
    response.setHeader("content-type", "text/html").end(pages[url]);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  test.after(() => server.close().closeAllConnections());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${port}`, asked };
}

/**
 * Waits until `read` gives something that `holds`.
 * @template T
 * @param {() => Promise<T>} read
 * @param {(value: T) => unknown} holds
 */
export async function until(read, holds) {
  for (const deadline = Date.now() + PATIENCE; ; ) {
    const value = await read();
    if (holds(value)) return value;
    assert(Date.now() < deadline, `${holds} does not hold of ${JSON.stringify(value)}`);
    await new Promise((resolve) => setTimeout(resolve, 40));
  }
}

/**
 * The picture's middle pixel as in `f00`, the sum of each channel, and a hash of all of it.
 * @param {Page | Frame} page
 */
export function picture(page) {
  return page.evaluate(() => {
    const shown = /** @type {HTMLCanvasElement} */ (document.getElementById("picture"));
    const { width, height } = shown;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context?.drawImage(shown, 0, 0);
    const data = context?.getImageData(0, 0, width, height).data ?? new Uint8ClampedArray();
    const sums = { red: 0, green: 0, blue: 0, hash: 0 };
    for (let at = 0; at < data.length; at += 4) {
      const [red = 0, green = 0, blue = 0] = [data[at], data[at + 1], data[at + 2]];
      sums.red += red;
      sums.green += green;
      sums.blue += blue;
      sums.hash = (Math.imul(sums.hash, 31) + (red << 16) + (green << 8) + blue) | 0;
    }
    const centre = 4 * ((height >> 1) * width + (width >> 1));
    const middle = [...data.subarray(centre, centre + 3)].map((it) => (it >> 4).toString(16));
    return { ...sums, middle: middle.join(""), width, height };
  });
}

/** @type {(page: Page | Frame, colour: string) => Promise<unknown>} */
export const shows = (page, colour) =>
  until(
    () => picture(page),
    ({ middle }) => middle === colour,
  );

/** @param {Page | Frame} page */
export async function moves(page) {
  await page.locator("#theatre.playing").waitFor();
  let last = await picture(page);
  for (let changes = 0; changes < 3; changes++) {
    last = await until(
      () => picture(page),
      ({ hash }) => hash !== last.hash,
    );
  }
  return last;
}

/**
 * Chooses files, as the Open button does.
 * @param {Page} page
 * @param {Record<string, string | Uint8Array>} files
 */
export async function open(page, files) {
  const folder = folderWith(files);
  await page.setInputFiles(
    "#choose-files",
    Object.keys(files).map((name) => join(folder, name)),
  );
}

/** @type {(page: Page, title: string) => Promise<void>} */
export const titled = (page, title) =>
  page.locator("#title").getByText(title, { exact: true }).waitFor();

/** @type {(page: Page, name: string) => Promise<void>} */
export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

/**
 * Clicks the button of this name, and takes the file that it gives.
 * @param {Page} page
 * @param {string} name
 */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, name)]);
  const path = join(folderWith(), download.suggestedFilename());
  await download.saveAs(path);
  return { name: download.suggestedFilename(), path, bytes: readFileSync(path) };
}

/** @param {string} name */
export const demo = (name) => readFileSync(at(`demos/${name}`));

/** The start of a listing that shows only colour 0. */
export const BLANK = "Screen Open 0,320,256,2,Lowres : Curs Off : Hide : Cls 0 : Colour 0,$F\n";

/** Blue, and asks for a colour, which it shows and saves. With a save, it shows that at once. */
export const KEEPER = `K$=Inkey$
${BLANK}If Exist("Colour.txt")
   Open In 1,"Colour.txt" : Input #1,C$ : Close 1 : Colour 0,Val("$"+C$)
End If
Do
   Input C$ : Cls 0
   Open Out 1,"Colour.txt" : Print #1,C$ : Close 1 : Wait 2 : Colour 0,Val("$"+C$)
Loop
`;

/**
 * Has `KEEPER` save a colour.
 * @param {Page} page
 * @param {string} colour
 * @param {Page | Frame} frame
 */
export async function keep(page, colour, frame = page) {
  await frame.focus("#screen");
  await page.keyboard.type(`${colour}\n`);
  await shows(frame, colour);
}
