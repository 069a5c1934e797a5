// Puts frames on the page, and tells the player how much room it has.

import { byId, element } from "../dom.ts";
import type { Input, Layer, Report } from "../engine/types.ts";

/** The most and the fewest pixels for a source that draws each of the room's. */
const MOST_PIXELS = 1920 * 1080;
const FEWEST_PIXELS = 640 * 360;
/** Of the 20 milliseconds that a frame has. */
const SLOW = 18;
const FRAMES_JUDGED = 30;

export class Screen {
  readonly element = element("screen");
  readonly #picture = byId("picture", HTMLCanvasElement);
  readonly #overlay = byId("overlay", HTMLCanvasElement);
  #size = { width: 1, height: 1 };
  #budget = Infinity;
  #costs: number[] = [];
  #told: [number, number, number] | undefined;

  constructor() {
    this.#size = this.element.getBoundingClientRect();
    new ResizeObserver(([entry]) => {
      this.#size = entry?.contentRect ?? this.#size;
    }).observe(this.element);
  }

  /** The width over the height of the picture on show. */
  get shape(): number {
    return this.#picture.width / this.#picture.height;
  }

  /** Starts anew. A source that `drawsRoom` gets fewer pixels if it cannot keep up. */
  reset(drawsRoom: boolean): void {
    this.#budget = drawsRoom ? MOST_PIXELS : Infinity;
    this.#costs = [];
    this.#told = undefined;
  }

  /** The room, if it is not what the player was last told. */
  news(): Input[] {
    const { width, height } = this.#size;
    if (width < 1 || height < 1) return [];
    const density = Math.min(devicePixelRatio, Math.sqrt(this.#budget / (width * height)));
    const room: [number, number, number] = [
      Math.round(width * density),
      Math.round(height * density),
      density,
    ];
    if (room.every((value, index) => value === this.#told?.[index])) return [];
    this.#told = room;
    this.#costs = [];
    return [{ resized: room }];
  }

  show({ picture, overlay, cost, needsCursor }: Report): void {
    this.element.classList.toggle("own-pointer", !needsCursor);
    if (!picture) return;
    this.#place(this.#picture, picture);
    this.#overlay.hidden = !overlay;
    if (overlay) this.#place(this.#overlay, overlay);
    this.#judge(cost);
  }

  #place(canvas: HTMLCanvasElement, { pixels, place, sharp }: Layer): void {
    if (canvas.width !== pixels.width) canvas.width = pixels.width;
    if (canvas.height !== pixels.height) canvas.height = pixels.height;
    canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(pixels);
    const [left, top, width, height] = place.map((side) => `${side / (this.#told?.[2] ?? 1)}px`);
    const imageRendering = sharp ? "pixelated" : "auto";
    Object.assign(canvas.style, { left, top, width, height, imageRendering });
  }

  #judge(cost: number): void {
    if (this.#budget === Infinity || this.#costs.push(cost) < FRAMES_JUDGED) return;
    const usual = this.#costs.sort((one, other) => one - other)[FRAMES_JUDGED / 2] ?? 0;
    const [width = 0, height = 0] = this.#told ?? [];
    const affordable = width * height * Math.max(0.5, (0.85 * SLOW) / usual);
    if (usual > SLOW) this.#budget = Math.max(FEWEST_PIXELS, affordable);
    this.#costs = [];
  }
}
