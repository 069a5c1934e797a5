// The keyboard, while the screen has the focus; and a phone's, through a hidden field.

import { input } from "../dom.ts";
import type { Input } from "../engine/types.ts";

type Send = (input: Input) => void;

/** The bits of the player's `Modifiers`. */
const SHIFT = 1;
const CAPS_LOCK = 4;
const CTRL = 8;
const ALT = 16;
const ALT_GR = 32;

/** With Ctrl, these stay the browser's. */
const BROWSER_SHORTCUTS = new Set(["r", "l", "t", "n", "w", "+", "=", "-", "0", "Tab"]);
/** The field holds this, so that a phone's Backspace has something to delete. */
const FILLER = " ";

function modifiersOf(event: KeyboardEvent): number {
  const capsLock = event.getModifierState("CapsLock") ? CAPS_LOCK : 0;
  const plain = (event.shiftKey ? SHIFT : 0) | capsLock;
  // Windows reports AltGr as Ctrl and Alt.
  if (event.getModifierState("AltGraph")) return plain | ALT_GR;
  return plain | (event.ctrlKey ? CTRL : 0) | (event.altKey ? ALT : 0);
}

/** Shift+Tab always leaves the screen, and so does Tab unless a program reads keys. */
function isTheBrowsers(event: KeyboardEvent, hasKeys: boolean): boolean {
  const { key, metaKey, ctrlKey, shiftKey } = event;
  if (metaKey || key === "F12" || (ctrlKey && BROWSER_SHORTCUTS.has(key))) return true;
  if (key === "Tab") return shiftKey || !hasKeys;
  return key === "F5" && !hasKeys;
}

export function press(code: string, isDown: boolean): Input {
  const key = code === "Space" ? " " : code;
  return isDown ? { keyDown: { code, key, modifiers: 0, repeat: false } } : { keyUp: code };
}

export function listenToKeys(screen: HTMLElement, send: Send, hasKeys: () => boolean): void {
  const held = new Set<string>();
  const typing = input("typing");

  for (const target of [screen, typing]) {
    target.addEventListener("keydown", (event) => {
      const { key, repeat, isComposing } = event;
      const code = event.code || key;
      const isSoft = isComposing || key === "Unidentified" || key === "Process";
      if (isSoft || isTheBrowsers(event, hasKeys())) return;
      event.preventDefault();
      const modifiers = modifiersOf(event);
      held.add(code);
      send({ keyDown: { code, key, modifiers, repeat } });
      if ([...key].length === 1 && !(modifiers & (CTRL | ALT))) send({ text: key });
    });
    target.addEventListener("keyup", ({ code, key }) => {
      if (held.delete(code || key)) send({ keyUp: code || key });
    });
    target.addEventListener("blur", () => {
      for (const code of held) send({ keyUp: code });
      held.clear();
    });
  }

  // A phone's keyboard names no keys: what it does shows only in the field's text.
  let known = FILLER;
  const refill = () => {
    typing.value = known = FILLER;
  };
  typing.addEventListener("focus", refill);
  typing.addEventListener("input", (event) => {
    const [before, after] = [[...known], [...typing.value]];
    const differs = before.findIndex((character, index) => character !== after[index]);
    const kept = differs < 0 ? before.length : differs;
    for (const _ of before.slice(kept)) {
      send(press("Backspace", true));
      send(press("Backspace", false));
    }
    for (const text of after.slice(kept)) send({ text });
    known = typing.value;
    if (!(event instanceof InputEvent && event.isComposing)) refill();
  });
}
