// The Save and Share dialogs.

import { button, byId, bytesInWords, download, element, input, make } from "../dom.ts";
import type { Job } from "../engine/engine.ts";
import { failureOf, isAbort } from "../engine/failure.ts";
import type { Order } from "../engine/types.ts";
import { isClosed, type Show } from "../theatre/show.ts";
import { savePng, savePreset } from "../theatre/transport.ts";
import * as jobs from "./jobs.ts";
import type { Studio } from "./studio.ts";

type Choices = [words: string, Partial<Order>][];

const LONG_SIDES = [480, 640, 960];
const SCALES = [2, 1, 3];

function gifChoices(show: Show, shape: number): { sizes: Choices; lengths: Choices } {
  const timed = (words: (seconds: number) => string, ...all: number[]): Choices =>
    all.map((seconds) => [words(seconds), { seconds }]);
  if (show.kind === "rain") {
    const sized = (long: number, shape: number): Choices[number] => {
      const short = Math.max(1, Math.round(long * Math.min(shape, 1 / shape)));
      const size: [number, number] = shape < 1 ? [short, long] : [long, short];
      return [size.join(" × "), { size }];
    };
    const own = show.work.recipe.backdrop ? shape : 16 / 9;
    return {
      sizes: [...LONG_SIDES.map((long) => sized(long, own)), sized(512, 1), sized(640, 9 / 16)],
      lengths: timed((seconds) => `${seconds} s loop`, 4, 2, 8),
    };
  }
  const played = timed((seconds) => `The last ${seconds} s`, 5, 10, 30);
  return {
    sizes: SCALES.map((scale) => [scale > 1 ? `Size × ${scale}` : "Its own size", { scale }]),
    lengths: [["One loop", {}], ...(show.kind === "program" ? played : [])],
  };
}

function offer(id: string, choices: Choices): () => Partial<Order> {
  const select = byId(id, HTMLSelectElement);
  select.replaceChildren(...choices.map(([words]) => new Option(words)));
  return () => choices[select.selectedIndex]?.[1] ?? {};
}

/** A dialog that does one job at a time, and shows how it goes. */
class JobDialog {
  readonly #name: string;
  readonly #dialog: HTMLDialogElement;
  #running = new AbortController();

  constructor(name: string) {
    this.#name = name;
    this.#dialog = byId(`${name}-dialog`, HTMLDialogElement);
    this.#dialog.onclose = button(`${name}-cancel`).onclick = () => this.#running.abort();
  }

  open(): void {
    element(`${this.#name}-result`).replaceChildren();
    this.#dialog.showModal();
  }

  /** A handler that does `work`, which says what it has made. */
  doing(work: (job: Job) => Promise<string[]>): () => Promise<void> {
    const [result, progress] = [element(`${this.#name}-result`), element(`${this.#name}-progress`)];
    const bar = byId(`${this.#name}-bar`, HTMLProgressElement);
    const status = element(`${this.#name}-status`);
    return async () => {
      this.#running.abort();
      const running = new AbortController();
      const notices: string[] = [];
      this.#running = running;
      const watcher: Job["watcher"] = (job, done, total) => {
        if (total) Object.assign(bar, { max: total, value: done });
        else bar.removeAttribute("value");
        status.textContent = `${job}: ${done}${total ? ` of ${total}` : ""} frames`;
      };
      bar.removeAttribute("value");
      status.textContent = "preparing";
      progress.hidden = false;
      result.replaceChildren();
      try {
        const made = await work({
          signal: running.signal,
          watcher,
          notify: (it) => notices.push(it),
        });
        result.replaceChildren(
          ...[...made, ...new Set(notices)].map((line) => make("p", {}, line)),
        );
      } catch (thrown) {
        if (!isAbort(thrown)) result.replaceChildren(make("pre", {}, failureOf(thrown).text));
      }
      progress.hidden ||= this.#running === running;
    };
  }
}

function offerSaving(dialog: JobDialog, show: Show, shape: number): void {
  const { sizes, lengths } = gifChoices(show, shape);
  const [size, length] = [offer("gif-size", sizes), offer("gif-length", lengths)];
  const saved = (bytes: Uint8Array<ArrayBuffer>, ending: string) => [
    `Saved ${download(bytes, show.work.title, ending)} (${bytesInWords(bytes.length)})`,
  ];
  button("save-png").onclick = dialog.doing(async () => [`Saved ${await savePng(show)}`]);
  button("save-preset").onclick = dialog.doing(async () => [`Saved ${await savePreset(show)}`]);
  button("save-disk").onclick = dialog.doing(async (job) =>
    saved(await jobs.floppy(show, job), ".adf"),
  );
  button("save-gif").onclick = dialog.doing(async (job) =>
    saved(await jobs.gif(show, { ...size(), ...length() }, job), ".gif"),
  );
  dialog.open();
}

function offerSharing(dialog: JobDialog, show: Show): void {
  const embed = input("embed");
  input("share-title").value = show.work.title;
  element("embedding").hidden = true;
  embed.onfocus = () => embed.select();
  button("share-page").onclick = dialog.doing(async (job) => {
    const title = input("share-title").value.trim() || show.work.title;
    const { page, files } = await jobs.page(show, title, job);
    const name = download(page, title, ".html");
    const frame = make("iframe", {
      title,
      width: "640",
      height: show.kind === "program" ? "552" : "512",
      allow: "fullscreen; gamepad",
    });
    // An element that is in no document asks for nothing.
    frame.setAttribute("src", encodeURIComponent(name));
    embed.value = frame.outerHTML;
    element("embedding").hidden = false;
    const what = show.kind === "rain" ? "the whole picture under the rain" : files.join(", ");
    const held = files.length > 0 ? [`It holds ${what}.`] : [];
    return [`Saved ${name} (${bytesInWords(page.size)})`, ...held];
  });
  dialog.open();
}

export function wireDialogs(studio: Studio): void {
  const [saving, sharing] = [new JobDialog("save"), new JobDialog("share")];
  const { theatre } = studio;
  studio.listen((_, show) => {
    button("save").disabled = button("share").disabled = !show || isClosed(show);
  });
  button("save").onclick = () =>
    theatre.show && offerSaving(saving, theatre.show, theatre.screen.shape);
  button("share").onclick = () => theatre.show && offerSharing(sharing, theatre.show);
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  }
}
