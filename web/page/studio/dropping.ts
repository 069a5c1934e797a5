// The files that a user drops, pastes or chooses.

import { button, element, input } from "../dom.ts";
import type { Files } from "../engine/types.ts";

/** Those of a disk, on the command line. */
const MOST_MEGABYTES = 512;
const MOST_FILES = 100_000;

/** Files, and the paths among them that the user has pointed at. */
export interface Haul {
  files: Files;
  roots: string[];
}

function add({ files }: Haul, path: string, file: File): void {
  if (files.set(path, file).size > MOST_FILES) {
    throw new Error(`there are over ${MOST_FILES} files; open a smaller folder`);
  }
}

export function checkSize({ files, roots }: Haul): void {
  const bytes = [...files.values()].reduce((sum, file) => sum + file.size, 0);
  if (bytes > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(`${roots.join(", ")} is over ${MOST_MEGABYTES} MB, the limit in a browser`);
  }
}

async function chosen(list: File[]): Promise<Haul> {
  const pathOf = (file: File) => file.webkitRelativePath || file.name;
  const roots = new Set(list.map((file) => pathOf(file).split("/")[0] ?? ""));
  const haul = { files: new Map(), roots: [...roots] };
  for (const file of list) add(haul, pathOf(file), file);
  return haul;
}

async function walk(entry: FileSystemEntry, haul: Haul): Promise<void> {
  const path = entry.fullPath.replace(/^\//, "");
  const refuse = (cause: Error) => {
    throw new Error(`cannot read ${path}: ${cause.message}`);
  };
  if (entry.isFile) {
    const file = new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return add(haul, path, await file.catch(refuse));
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    const entries = await batch.catch(refuse);
    if (entries.length === 0) return;
    // Nothing sees hidden files, and a `.git` is large.
    await Promise.all(entries.filter(({ name }) => name[0] !== ".").map((it) => walk(it, haul)));
  }
}

async function dropped(transfer: DataTransfer): Promise<Haul> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return chosen([...transfer.files]);
  const haul = { files: new Map(), roots: entries.map(({ name }) => name) };
  await Promise.all(entries.map((entry) => walk(entry, haul)));
  return haul;
}

export function listenForFiles(take: (haul: Promise<Haul>) => void): void {
  for (const kind of ["files", "folder"]) {
    const chooser = input(`choose-${kind}`);
    button(`open-${kind}`).onclick = () => chooser.click();
    chooser.onchange = () => {
      if (chooser.files?.length) take(chosen([...chooser.files]));
      chooser.value = "";
    };
  }
  const veil = element("drop-veil");
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = false;
  });
  veil.addEventListener("dragleave", () => {
    veil.hidden = true;
  });
  addEventListener("drop", (event) => {
    veil.hidden = true;
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    take(dropped(event.dataTransfer));
  });
  addEventListener("paste", ({ clipboardData }) => {
    // Text that is copied from a document may come with a picture of itself.
    const isFiles = clipboardData?.files.length && !clipboardData.types.includes("text/plain");
    if (isFiles) take(chosen([...clipboardData.files]));
  });
}
