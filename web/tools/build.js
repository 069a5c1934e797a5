// Joins the script, the style and the engines into one page.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { demos } from "./demos.js";
import { at, moduleOf } from "./engines.js";
import { notices } from "./notices.js";

/** @param {string} name */
const text = (name) => readFileSync(at(`web/page/${name}`), "utf8");

/** @param {string | Uint8Array} contents */
const pack = (contents) => gzipSync(contents, { level: 9, memLevel: 9 }).toString("base64");

/** @type {(id: string, contents: string | Uint8Array) => string} */
const part = (id, contents) =>
  `<script id="${id}" type="application/gzip">${pack(contents)}</script>\n`;

/** @param {string} entry */
async function bundle(entry) {
  const { outputFiles, metafile } = await build({
    entryPoints: [at(`web/page/${entry}`)],
    absWorkingDir: at("web"),
    bundle: true,
    minify: true,
    target: ["chrome111", "firefox132", "safari16.4"],
    loader: { ".otf": "dataurl" },
    legalComments: "none",
    metafile: true,
    write: false,
  });
  return { code: outputFiles[0]?.text ?? "", inputs: Object.keys(metafile.inputs) };
}

/** @param {string} kind */
async function engine(kind) {
  const worker = await bundle(`engine/${kind}.ts`);
  return part(`engine-${kind}`, moduleOf(kind)) + part(`worker-${kind}`, worker.code);
}

/**
 * Fills a page's slots. Those that it has no text for stay, for whoever shares a work.
 * @param {string} name
 * @param {Record<string, string>} own
 */
async function page(name, own) {
  const [script, style] = await Promise.all([
    bundle(`${name}/main.ts`),
    bundle(`${name}/${name}.css`),
  ]);
  const hash = createHash("sha256").update(script.code).digest("base64");
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    // The editor writes its own style sheet.
    "style-src 'unsafe-inline'",
    "img-src data:",
    "font-src data:",
    "media-src blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const logo = text("logo.svg").trim();
  /** @type {Record<string, string>} */
  const slots = {
    head: [
      `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`,
      '<meta name="viewport" content="width=device-width, initial-scale=1">',
      '<meta name="theme-color" content="#08090b">',
      '<meta name="generator" content="Copperfall">',
      `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(logo)}">`,
      `<style>${style.code}</style>`,
    ].join("\n"),
    icons: text("icons.svg"),
    logo,
    theatre: text("theatre/theatre.html"),
    script: `<script>${script.code}</script>`,
    notices: `<!--\n${notices(script.inputs).replaceAll("--", "- ")}\n-->`,
    ...own,
  };
  return text(`${name}/${name}.html`).replace(/{{([\w-]+)}}/g, (slot, key) => slots[key] ?? slot);
}

/**
 * A file that is the same stays as it is, so that Cargo builds nothing anew.
 * @type {(path: string, contents: string) => void}
 */
function write(path, contents) {
  if (existsSync(at(path)) && readFileSync(at(path), "utf8") === contents) return;
  writeFileSync(at(`${path}.new`), contents);
  renameSync(at(`${path}.new`), at(path));
}

const [rain, picture, program] = await Promise.all(["rain", "picture", "program"].map(engine));
const later = `${picture}${program}${part("shell", await page("shared", {}))}`;
const gallery = JSON.stringify(demos(pack)).replaceAll("<", "\\u003c");
const html = await page("studio", {
  "first-parts": `${rain}`,
  parts: `<script id="demos" type="application/json">${gallery}</script>\n${later}`,
});
mkdirSync(at("target/web"), { recursive: true });
write("target/web/index.html", html);
write("web/built/kit.html", rain + later);
console.log(`target/web/index.html has ${(Buffer.byteLength(html) / 1e6).toFixed(1)} MB`);
