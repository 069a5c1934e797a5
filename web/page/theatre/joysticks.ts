// Game controllers and the touch controls, as two joysticks.

import { button, element, input } from "../dom.ts";
import type { Input } from "../engine/types.ts";
import { press } from "./keyboard.ts";

/** The bits of the runtime's `Joystick`. */
const [UP, DOWN, LEFT, RIGHT, FIRE] = [1, 2, 4, 8, 16];
/** How far a stick, or a thumb, must lean to close a switch. */
const STICK_LEAN = 0.5;
const THUMB_LEAN = 0.3;
/** By the numbers of the standard layout: the four face buttons, and the cross. */
const BUTTONS = new Map([
  ...[0, 1, 2, 3].map((number) => [number, FIRE] as const),
  ...[UP, DOWN, LEFT, RIGHT].map((bit, index) => [12 + index, bit] as const),
]);

function leaning(x: number, y: number, least: number): number {
  const along = (lean: number, less: number, more: number) =>
    Math.abs(lean) < least ? 0 : lean < 0 ? less : more;
  return along(x, LEFT, RIGHT) | along(y, UP, DOWN);
}

function switchesOf(pad?: Gamepad): number {
  const [x = 0, y = 0] = pad?.axes ?? [];
  const pressed = [...BUTTONS].filter(([number]) => pad?.buttons[number]?.pressed);
  return pressed.reduce((all, [, bit]) => all | bit, leaning(x, y, STICK_LEAN));
}

function controllers(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A frame may be denied them, and a page over plain HTTP lacks them.
    return [];
  }
}

/** Follows a finger from when it lands on `target` until it lifts. */
function whileHeld(target: HTMLElement, follow: (event?: PointerEvent) => void): void {
  target.addEventListener("pointerdown", (event) => {
    // The screen keeps the focus, and a phone its keyboard.
    event.preventDefault();
    target.setPointerCapture(event.pointerId);
    target.classList.add("held");
    follow(event);
  });
  target.addEventListener("lostpointercapture", () => {
    target.classList.remove("held");
    follow();
  });
  target.addEventListener("contextmenu", (event) => event.preventDefault());
}

export class Joysticks {
  #thumb = 0;
  #fire = 0;
  #told: [number, number] = [0, 0];

  constructor(send: (input: Input) => void) {
    const stick = element("stick");
    const steer = (event?: PointerEvent) => {
      const { left, top, width, height } = stick.getBoundingClientRect();
      const lean = (at: number, size: number) => Math.max(-1, Math.min(1, (2 * at) / size - 1));
      const x = event ? lean(event.clientX - left, width) : 0;
      const y = event ? lean(event.clientY - top, height) : 0;
      // Near an axis, a thumb means that direction alone.
      this.#thumb = leaning(x, y, Math.max(THUMB_LEAN, 0.5 * Math.max(Math.abs(x), Math.abs(y))));
      stick.style.setProperty("--x", `${x}`);
      stick.style.setProperty("--y", `${y}`);
    };
    whileHeld(stick, steer);
    stick.addEventListener("pointermove", (event) => {
      if (stick.hasPointerCapture(event.pointerId)) steer(event);
    });
    whileHeld(button("fire"), (event) => {
      this.#fire = event ? FIRE : 0;
    });
    whileHeld(button("right-button"), (event) => send({ button: [2, event !== undefined] }));
    for (const key of element("touch").querySelectorAll<HTMLElement>("[data-code]")) {
      whileHeld(key, (event) => {
        const code = key.dataset.code ?? "";
        send(press(code, event !== undefined));
        if (event && code === "Space") send({ text: " " });
      });
    }
    button("keyboard").onclick = () => input("typing").focus({ preventScroll: true });
  }

  /** Starts anew, for a player that has been told nothing. */
  reset(): void {
    this.#told = [0, 0];
  }

  /** The switches, if they have changed. */
  news(): Input[] {
    const [first, second] = controllers();
    const now: [number, number] = [
      switchesOf(first) | this.#thumb | this.#fire,
      switchesOf(second),
    ];
    if (now[0] === this.#told[0] && now[1] === this.#told[1]) return [];
    this.#told = now;
    return [{ controllers: now }];
  }
}
