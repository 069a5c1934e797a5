// What the browser keeps. This is a stored format: a later version must upgrade it, and lose nothing.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Owner, Save } from "../engine/types.ts";

const NAME = "copperfall";
const VERSION = 1;

export interface StoredSave extends Save {
  /** Differs with each write, which shows that another tab has been there. */
  stamp: string;
}

interface Schema extends DBSchema {
  /** `used` is when it last saved. */
  owners: { key: string; value: Owner & { used: number } };
  saves: { key: [shelf: string, lowerCasePath: string]; value: StoredSave };
  /** A listing as it was edited on the page. */
  drafts: { key: [title: string, original: string]; value: string };
}

export type Database = IDBPDatabase<Schema>;

let opened: Promise<Database | undefined> | undefined;

async function open(): Promise<Database> {
  const database = await openDB<Schema>(NAME, VERSION, {
    upgrade(database) {
      database.createObjectStore("owners", { keyPath: "id" });
      database.createObjectStore("saves");
      database.createObjectStore("drafts");
    },
    // A later version waits in another tab.
    blocking: () => database.close(),
  });
  return database;
}

/** Nothing where storage is refused, as in a sandboxed frame, or is of a later version. */
export function database(): Promise<Database | undefined> {
  opened ??= open().catch(() => undefined);
  return opened;
}
