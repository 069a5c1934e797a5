// One save folder, kept in step with the browser's storage.

import type { Claim, Owner, Save, SaveChange } from "../engine/types.ts";
import { type Database, database, type StoredSave } from "./database.ts";

const UNKEPT = "This browser does not keep the saves here. Download them before you leave.";

/** The shelves that storage has refused. They last as long as the page. */
const unkept = new Map<string, Shelf>();

const keyOf = (path: string) => path.toLowerCase();
const newStamp = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const isSame = (one: Uint8Array, other?: Uint8Array) =>
  one.length === other?.length && one.every((byte, index) => byte === other[index]);

export class Shelf {
  #files = new Map<string, Save>();
  /** What storage held when this tab last looked. */
  #stamps = new Map<string, string>();
  #pending = new Set<string>();
  #writes = Promise.resolve();
  #owner: Owner;
  readonly #notify: (notice: string) => void;

  private constructor(owner: Owner, notify: (notice: string) => void) {
    this.#owner = owner;
    this.#notify = notify;
  }

  /** The latest to save comes first. */
  static async owners(): Promise<Owner[]> {
    const stored = (await (await database())?.getAll("owners")) ?? [];
    stored.sort((one, other) => other.used - one.used);
    return [...[...unkept.values()].map((shelf) => shelf.#owner), ...stored];
  }

  static async open({ owner, source }: Claim, notify: (notice: string) => void): Promise<Shelf> {
    const held = unkept.get(source ?? owner.id);
    if (held?.id === owner.id) {
      held.#owner = owner;
      return held;
    }
    const shelf = new Shelf(owner, notify);
    const range = IDBKeyRange.bound([source ?? owner.id], [source ?? owner.id, []]);
    const saves: (Save | StoredSave)[] =
      held?.saves ?? (await (await database())?.getAll("saves", range)) ?? [];
    for (const save of saves) {
      const key = keyOf(save.path);
      shelf.#files.set(key, { path: save.path, bytes: save.bytes });
      // A copy is stored along with the first save of its own.
      if (source !== null && source !== owner.id) shelf.#pending.add(key);
      else if ("stamp" in save) shelf.#stamps.set(key, save.stamp);
    }
    return shelf;
  }

  get id(): string {
    return this.#owner.id;
  }

  get saves(): Save[] {
    return [...this.#files.values()];
  }

  /** The files that a program has written, without the records that go with them. */
  get written(): { name: string; size: number }[] {
    return this.saves.flatMap(({ path, bytes }) => {
      const isShown = bytes && !/(^|\/)\./.test(path);
      return isShown ? [{ name: path.replace(/^volume-[^/]*\//, ""), size: bytes.length }] : [];
    });
  }

  /** Takes changes, and settles when they are stored. It never fails. */
  apply(changes: SaveChange[]): Promise<void> {
    for (const { path, bytes, gone } of changes) {
      if (gone) this.#files.delete(keyOf(path));
      else this.#files.set(keyOf(path), { path, bytes });
      this.#pending.add(keyOf(path));
    }
    if (changes.length > 0) this.#writes = this.#writes.then(() => this.#flush());
    return this.#writes;
  }

  /** Takes `saves` in place of all that it holds. */
  replace(saves: SaveChange[]): Promise<void> {
    return this.apply([...this.saves.map(({ path }) => ({ path, gone: true })), ...saves]);
  }

  async #flush(): Promise<void> {
    const keys = [...this.#pending];
    if (keys.length === 0) return;
    this.#pending.clear();
    try {
      const storage = await database();
      if (!storage) throw new Error("there is no storage");
      await this.#store(storage, keys);
      unkept.delete(this.id);
    } catch {
      for (const key of keys) this.#pending.add(key);
      if (!unkept.has(this.id)) this.#notify(UNKEPT);
      unkept.set(this.id, this);
    }
  }

  /** All or nothing. */
  async #store(storage: Database, keys: string[]): Promise<void> {
    const transaction = storage.transaction(["owners", "saves"], "readwrite");
    const store = transaction.objectStore("saves");
    const stamp = newStamp();
    const put = (save: Save) => store.put({ ...save, stamp }, [this.id, keyOf(save.path)]);
    const displaced: Save[] = [];
    const write = async (key: string) => {
      const save = this.#files.get(key);
      const old = await store.get([this.id, key]);
      const isAnothers = old?.bytes && old.stamp !== this.#stamps.get(key) && !key.startsWith(".");
      if (isAnothers && old.bytes && !isSame(old.bytes, save?.bytes)) {
        const aside = { path: `set-aside/${old.stamp}/${old.path}`, bytes: old.bytes };
        displaced.push(aside);
        await put(aside);
      }
      await (save ? put(save) : store.delete([this.id, key]));
    };
    const owner = transaction.objectStore("owners").put({ ...this.#owner, used: Date.now() });
    await Promise.all([owner, ...keys.map(write), transaction.done]);
    for (const save of displaced) {
      this.#files.set(keyOf(save.path), save);
      this.#notify(`Another tab also saved this file; its version is kept as ${save.path}`);
    }
    for (const key of [...keys, ...displaced.map(({ path }) => keyOf(path))]) {
      this.#stamps.set(key, stamp);
    }
  }
}
