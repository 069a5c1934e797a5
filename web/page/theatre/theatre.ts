// The loop that keeps a show going: input in, frames and sound out.

import { element } from "../dom.ts";
import type { Input, Report } from "../engine/types.ts";
import { Joysticks } from "./joysticks.ts";
import { listenToKeys } from "./keyboard.ts";
import { clearFailure, note, report, showFailure } from "./messages.ts";
import { listenToPointer } from "./pointer.ts";
import { Screen } from "./screen.ts";
import { closeShow, isClosed, openShow, type Piece, type Show } from "./show.ts";
import { Speaker } from "./speaker.ts";

type Listener = (report: Report, show: Show) => void;

export class Theatre {
  readonly screen = new Screen();
  readonly speaker = new Speaker();
  readonly #joysticks = new Joysticks((input) => this.#send(input));
  readonly #listeners: Listener[] = [];
  #show: Show | undefined;
  #last: Report | undefined;
  #input: Input[] = [];
  #openings = 0;
  /** The show whose tick is under way, and whether a refresh has passed meanwhile. */
  #busy: { show: Show; isLate: boolean } | undefined;
  #due = 0;

  constructor() {
    const send = (input: Input) => this.#send(input);
    listenToKeys(this.screen.element, send, () => this.#last?.hasKeys ?? false);
    listenToPointer(this.screen.element, send, () => this.#last?.hasControls ?? false);
    for (const type of ["keydown", "pointerup"]) {
      addEventListener(type, () => this.#wakeSpeaker(), { capture: true });
    }
    document.addEventListener("visibilitychange", () => this.#moveFootage());
    // A hidden tab gets no refreshes, and so sleeps.
    const refresh = () => {
      requestAnimationFrame(refresh);
      this.#refresh();
    };
    requestAnimationFrame(refresh);
  }

  get show(): Show | undefined {
    return this.#show;
  }

  get isPaused(): boolean {
    return this.#last?.paused ?? false;
  }

  /** Has `listener` hear of each tick. */
  listen(listener: Listener): void {
    this.#listeners.push(listener);
  }

  /** Puts a piece on. If it fails, or a later one overtakes it, the old show goes on. */
  async play(piece: Piece, isPaused = false): Promise<Show> {
    const opening = ++this.#openings;
    clearFailure();
    const show = await openShow(piece, this.#show);
    if (opening !== this.#openings) {
      await closeShow(show);
      throw new DOMException("overtaken", "AbortError");
    }
    const old = this.#show;
    if (old) void closeShow(old);
    if (old?.footage !== show.footage) old?.footage?.close();
    if (isPaused) void show.engine.api.setPaused(true);
    [this.#show, this.#last, this.#input, this.#due] = [show, undefined, [], 0];
    this.screen.reset(show.kind === "rain" || show.work.crt === true);
    this.screen.element.ariaLabel = show.work.title;
    element("theatre").dataset.kind = show.kind;
    this.#joysticks.reset();
    if (show.kind !== "program") this.speaker.sleep();
    this.#refresh();
    return show;
  }

  /** Ends the show, and leaves its last frame. */
  stop(): void {
    if (this.#show) void closeShow(this.#show);
    this.#show?.footage?.close();
    this.#show = undefined;
  }

  setPaused(isPaused: boolean): void {
    void this.#show?.engine.api.setPaused(isPaused);
  }

  setCrt(hasCrt: boolean): void {
    if (!this.#show) return;
    this.#show.work.crt = hasCrt;
    this.screen.reset(this.#show.kind === "rain" || hasCrt);
    void this.#show.engine.api.setCrt(hasCrt);
  }

  #send(input: Input): void {
    if (!this.#show || isClosed(this.#show)) return;
    const last = this.#input.at(-1);
    if ("pointer" in input && last && "pointer" in last) this.#input.pop();
    this.#input.push(input);
  }

  #wakeSpeaker(): void {
    if (this.#show?.kind === "program" && this.#last) this.speaker.wake(this.#last.sampleRate);
  }

  #moveFootage(): void {
    this.#show?.footage?.setPlaying(!document.hidden && !this.isPaused);
  }

  #refresh(): void {
    const show = this.#show;
    if (!show || isClosed(show) || document.hidden) return;
    if (this.#busy?.show === show) {
      this.#busy.isLate = true;
      return;
    }
    const sticks = this.#last?.hasControls ? this.#joysticks.news() : [];
    const input = [...this.screen.news(), ...this.#input.splice(0), ...sticks];
    if (input.length === 0 && performance.now() < this.#due) return;
    this.#tick(show, input).catch((thrown) => {
      void closeShow(show);
      report(thrown);
    });
  }

  async #tick(show: Show, input: Input[]): Promise<void> {
    const [busy, now] = [{ show, isLate: false }, performance.now()];
    const { api, run } = show.engine;
    this.#busy = busy;
    const frame = show.footage?.nextFrame();
    if (show.kind === "rain" && frame) await run(show.engine.api.feed(frame));
    const report = await run(api.tick(now, input, this.speaker.queued()));
    // Whatever the user sees after a save, that save is stored.
    await show.shelf?.apply(report.saves ?? []);
    if (show !== this.#show) return;
    const before = this.#last;
    [this.#busy, this.#last, this.#due] = [undefined, report, now + report.sleep];
    if (!before && navigator.userActivation?.hasBeenActive) this.#wakeSpeaker();
    if (report.paused !== before?.paused) this.#moveFootage();
    if (report.look && show.kind === "rain") show.work.recipe.look = report.look.text;
    this.screen.show(report);
    this.speaker.play(report.sound);
    report.notices.forEach(note);
    if (report.failure) showFailure(report.failure);
    for (const listener of this.#listeners) listener(report, show);
    // To wait for the next refresh would halve the rate of a source that only just keeps up.
    if (busy.isLate) this.#refresh();
  }
}
