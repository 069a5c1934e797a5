// The command line, which the page must agree with.

import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { at } from "../tools/engines.js";

const BINARY = process.env.COPPERFALL ?? at("target/debug/copperfall");
const scratch = mkdtempSync(join(tmpdir(), "copperfall-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/**
 * A new folder with these files.
 * @param {Record<string, string | Uint8Array>} files
 */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(scratch, "test-"));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

/**
 * @param {NodeJS.ProcessEnv} variables
 * @param {string} cwd
 * @param {string[]} given
 * @returns {Promise<{ failed: boolean, stdout: Buffer, stderr: string }>}
 */
export function attemptWith(variables, cwd, given) {
  const env = { ...process.env, HOME: folderWith(), XDG_DATA_HOME: "", ...variables };
  return new Promise((resolve, reject) => {
    const options = /** @type {const} */ ({ cwd, env, encoding: "buffer", maxBuffer: 2 ** 30 });
    execFile(BINARY, given, options, (error, stdout, stderr) => {
      if (error && typeof error.code !== "number") reject(error);
      else resolve({ failed: error !== null, stdout, stderr: stderr.toString().trim() });
    });
  });
}

/** @type {(cwd: string, ...given: string[]) => ReturnType<typeof attemptWith>} */
export const attempt = (cwd, ...given) => attemptWith({}, cwd, given);

/**
 * What a command that must succeed prints.
 * @param {string} cwd
 * @param {string[]} given
 */
export async function copperfall(cwd, ...given) {
  const { failed, stdout, stderr } = await attempt(cwd, ...given);
  if (failed) throw new Error(`copperfall ${given.join(" ")}: ${stderr}`);
  return stdout;
}
