// The files that a program has saved: download, restore or erase them.

import { button, bytesInWords, element, input, make } from "../dom.ts";
import { withEngine } from "../engine/engine.ts";
import type { SaveChange } from "../engine/types.ts";
import { guarded, note } from "../theatre/messages.ts";
import { closeShow, type Show } from "../theatre/show.ts";
import { downloadSaves } from "../theatre/transport.ts";
import type { Studio } from "./studio.ts";

const MOST_LISTED = 100;

function list(show?: Show): void {
  const written = show?.shelf?.written ?? [];
  const item = ({ name, size }: (typeof written)[number]) =>
    make(
      "li",
      {},
      make("span", {}, name),
      make("span", { className: "value" }, bytesInWords(size)),
    );
  element("saves").replaceChildren(...written.slice(0, MOST_LISTED).map(item));
  element("saves-count").textContent =
    written.length === 1 ? "1 file" : written.length > 0 ? `${written.length} files` : "none yet";
  button("saves-download").disabled = button("saves-erase").disabled = !show?.shelf?.saves.length;
  button("saves-restore").disabled = !show;
}

export function wireSavesPanel(studio: Studio): void {
  const { theatre } = studio;
  studio.listen((_, show) => list(show));
  theatre.listen(({ saves }, show) => saves?.length && list(show));

  /** What gives way is downloaded first, so that a slip loses nothing. */
  async function replace(saves: SaveChange[]): Promise<void> {
    const [{ show }, { staging }] = [theatre, studio];
    if (!show?.shelf || !staging) return;
    await closeShow(show);
    if (show.shelf.written.length > 0) await downloadSaves(show);
    await show.shelf.replace(saves);
    await studio.play(staging);
  }

  const chooser = input("choose-saves");
  button("saves-download").onclick = guarded(
    async () => theatre.show && downloadSaves(theatre.show),
  );
  button("saves-erase").onclick = guarded(() => replace([]));
  button("saves-restore").onclick = () => chooser.click();
  chooser.onchange = guarded(async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    const zip = new Uint8Array(await file.arrayBuffer());
    chooser.value = "";
    await replace(
      await withEngine("program", new Map(), {}, (api) => api.unzipSaves(file.name, zip)),
    );
    note(`The saves are now those of ${file.name}`);
  });
}
