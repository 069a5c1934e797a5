// The mouse, a pen or a finger on the screen.

import type { Input } from "../engine/types.ts";

/** The bit of `PointerEvent.buttons` for each button's number. */
const BUTTON_BITS = [1, 4, 2];
const PIXELS_A_NOTCH = 100;

export function listenToPointer(
  screen: HTMLElement,
  send: (input: Input) => void,
  hasControls: () => boolean,
): void {
  let held = 0;
  // A second button comes as a move, so the buttons are read from every event.
  const follow = (event: PointerEvent) => {
    if (!event.isPrimary) return;
    const { left, top } = screen.getBoundingClientRect();
    const isCancelled = event.type === "pointercancel";
    const buttons = isCancelled ? 0 : event.buttons;
    if (!isCancelled) send({ pointer: [event.clientX - left, event.clientY - top] });
    for (const [button, bit] of BUTTON_BITS.entries()) {
      if ((held ^ buttons) & bit) send({ button: [button, (buttons & bit) !== 0] });
    }
    held = buttons;
  };
  screen.addEventListener("pointerdown", (event) => {
    if (hasControls()) screen.setPointerCapture(event.pointerId);
    follow(event);
  });
  for (const type of ["pointermove", "pointerup", "pointercancel"] as const) {
    screen.addEventListener(type, follow);
  }
  screen.addEventListener("pointerleave", () => send({ pointer: null }));
  screen.addEventListener("contextmenu", (event) => hasControls() && event.preventDefault());
  screen.addEventListener(
    "wheel",
    ({ deltaY }) =>
      send({ wheel: -Math.sign(deltaY) * Math.ceil(Math.abs(deltaY) / PIXELS_A_NOTCH) }),
    { passive: true },
  );
}
