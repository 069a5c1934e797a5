// The buttons that go with the screen, and what the player's own keys ask for.

import { button, download, element } from "../dom.ts";
import { withEngine } from "../engine/engine.ts";
import type { Wish } from "../engine/types.ts";
import { guarded, note } from "./messages.ts";
import type { Show } from "./show.ts";
import type { Theatre } from "./theatre.ts";

/** How long the buttons stay after the pointer has moved, where they hide. */
const LINGER_MILLISECONDS = 2500;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export async function savePng(show: Show): Promise<string> {
  return download(await show.engine.run(show.engine.api.screenshot()), show.work.title, ".png");
}

export async function savePreset(show: Show): Promise<string | undefined> {
  if (show.kind !== "rain") return undefined;
  return download((await show.engine.run(show.engine.api.look())).text, show.work.title, ".toml");
}

export async function downloadSaves({ shelf, work }: Show): Promise<void> {
  const zip = await withEngine("program", new Map(), {}, async (api) => {
    await api.restoreSaves(shelf?.saves ?? []);
    return api.zipSaves();
  });
  note(`Saved ${download(zip, work.title, "-saves.zip")}`);
}

/** An iPhone, and a frame that is not allowed it, have no full screen: there it fills the page. */
async function toggleFullscreen(): Promise<void> {
  const theatre = element("theatre");
  if (document.fullscreenElement) await document.exitFullscreen();
  else if (document.fullscreenEnabled) await theatre.requestFullscreen();
  else theatre.classList.toggle("full");
}

function setPressed(target: HTMLElement, isPressed: boolean): void {
  if (target.ariaPressed !== `${isPressed}`) target.ariaPressed = `${isPressed}`;
}

export function wireTransport(theatre: Theatre): void {
  const root = element("theatre");
  const refocus = (event: MouseEvent) => {
    // After a click, the keys go on to the program. A user of the keyboard stays where they are.
    if (event.detail > 0) theatre.screen.element.focus({ preventScroll: true });
  };
  element("transport").addEventListener("click", refocus);
  button("pause").onclick = () => theatre.setPaused(!theatre.isPaused);
  button("resume").onclick = () => {
    theatre.setPaused(false);
    theatre.screen.element.focus({ preventScroll: true });
  };
  button("crt").onclick = () => theatre.setCrt(!theatre.show?.work.crt);
  button("fullscreen").onclick = guarded(toggleFullscreen);
  button("mute").onclick = () => {
    theatre.speaker.isMuted = !theatre.speaker.isMuted;
    setPressed(button("mute"), theatre.speaker.isMuted);
  };
  button("download-saves").onclick = guarded(
    async () => theatre.show && downloadSaves(theatre.show),
  );
  document.addEventListener("fullscreenchange", () => {
    root.classList.toggle("full", document.fullscreenElement === root);
  });

  let stillness: ReturnType<typeof setTimeout> | undefined;
  for (const type of ["pointermove", "pointerdown"]) {
    element("frame").addEventListener(type, () => {
      root.classList.add("stirred");
      clearTimeout(stillness);
      stillness = setTimeout(() => root.classList.remove("stirred"), LINGER_MILLISECONDS);
    });
  }

  const grant = guarded(async (wish: Wish, show: Show) => {
    if (wish === "leave") return root.classList.contains("full") && toggleFullscreen();
    if (wish === "fullscreen") return toggleFullscreen();
    return note(`Saved ${await (wish === "screenshot" ? savePng(show) : savePreset(show))}`);
  });
  let shown: Show | undefined;
  theatre.listen(({ paused, hasControls, wishes, saves }, show) => {
    root.classList.add("playing");
    root.classList.toggle("paused", paused);
    root.classList.toggle("controlled", hasControls && !show.work.tiled);
    setPressed(button("pause"), paused);
    setPressed(button("crt"), show.work.crt === true);
    if (show !== shown || saves?.length)
      button("download-saves").hidden = !show.shelf?.written.length;
    shown = show;
    for (const wish of wishes) grant(wish, show);
  });
}
