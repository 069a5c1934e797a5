// Edits and runs a program's listing, and keeps the edits.

import { button, download, element, make } from "../dom.ts";
import { type Engine, startEngine } from "../engine/engine.ts";
import type { Files, Problem, Review, WorkOf } from "../engine/types.ts";
import { database } from "../storage/database.ts";
import { guarded, report } from "../theatre/messages.ts";
import { Editor } from "./editor.ts";
import type { Staging, Studio } from "./studio.ts";

const QUIET_MILLISECONDS = 250;
const MOST_LISTED = 50;

interface Subject {
  staging: Staging;
  work: WorkOf<"program">;
  original: string;
  /** Its own, since the show's may be busy or gone. */
  engine: Engine<"program">;
}

class ListingPanel {
  readonly #studio: Studio;
  readonly #editor: Editor;
  #subject: Subject | undefined;
  #review: Review = { problems: [], colours: [] };
  /** Where the last run stopped, until the next edit. */
  #fault: Problem[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(studio: Studio) {
    this.#studio = studio;
    const run = guarded(() => this.#run());
    this.#editor = new Editor(element("editor"), () => this.#edited(), run);
    button("run").onclick = run;
    button("revert").onclick = () => {
      this.#editor.text = this.#subject?.original ?? "";
    };
    button("download-listing").onclick = () =>
      download(this.#editor.text, this.#subject?.work.title ?? "", ".asc");
    studio.theatre.listen(({ failure }, { work }) => {
      const isOnShow =
        (work.engine === "program" && work.recipe.listing) || this.#subject?.original;
      if (!failure?.problem || isOnShow !== this.#editor.text) return;
      this.#fault = [failure.problem];
      this.#annotate();
      this.#editor.reveal(failure.problem.place, false);
    });
  }

  async follow(staging: Staging): Promise<void> {
    const { work, files } = staging;
    const old = this.#subject;
    this.#fault = [];
    if (old && work.engine === "program" && this.#isOf(files, work)) {
      Object.assign(old, { staging, work });
      return this.#annotate();
    }
    this.#subject = undefined;
    old?.engine.stop();
    if (work.engine !== "program") return;
    this.#editor.load("");
    const engine = await startEngine("program", files);
    const original = await engine.run(engine.api.listing(work.recipe));
    const draft = await (await database())?.get("drafts", [work.title, original]).catch(() => {});
    if (this.#studio.staging !== staging) return engine.stop();
    this.#subject = { staging, work, original, engine };
    this.#editor.load(draft ?? original);
    await this.#check();
  }

  #isOf(files: Files, { recipe }: WorkOf<"program">): boolean {
    const { staging, work } = this.#subject ?? {};
    const isSame = work?.recipe.path === recipe.path && work.recipe.program === recipe.program;
    return isSame && staging?.files === files;
  }

  async #run(): Promise<void> {
    if (!this.#subject) return;
    const { staging, work, original } = this.#subject;
    const { listing: _, ...recipe } = work.recipe;
    const listing = this.#editor.text;
    const edited = { ...work, recipe: listing === original ? recipe : { ...recipe, listing } };
    await this.#studio.play({ ...staging, work: edited });
    this.#studio.theatre.screen.element.focus();
  }

  #edited(): void {
    if (!this.#subject) return;
    const [{ work, original }, text] = [this.#subject, this.#editor.text];
    const key: [string, string] = [work.title, original];
    // Where nothing can be kept, the listing can still be downloaded.
    database()
      .then<unknown>((it) =>
        text === original ? it?.delete("drafts", key) : it?.put("drafts", text, key),
      )
      .catch(() => {});
    this.#fault = [];
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check().catch(report), QUIET_MILLISECONDS);
  }

  async #check(): Promise<void> {
    if (!this.#subject) return;
    const [{ work, engine }, listing] = [this.#subject, this.#editor.text];
    const review = await engine.run(engine.api.review({ ...work.recipe, listing }));
    if (listing !== this.#editor.text) return;
    this.#review = review;
    this.#annotate();
  }

  #annotate(): void {
    const isNew = ({ text }: { text: string }) =>
      this.#review.problems.every((it) => it.text !== text);
    const problems = [...this.#fault.filter(isNew), ...this.#review.problems];
    this.#editor.annotate({ ...this.#review, problems });
    const item = ({ place, text }: Problem) => {
      const onclick = () => this.#editor.reveal(place, true);
      return make(
        "li",
        {},
        make("button", { type: "button", onclick }, make("b", {}, `Line ${place[0]}`), " ", text),
      );
    };
    element("problems").replaceChildren(...problems.slice(0, MOST_LISTED).map(item));
    const { original, work } = this.#subject ?? {};
    const { text } = this.#editor;
    button("revert").hidden = text === original;
    element("listing-state").textContent =
      text === (work?.recipe.listing ?? original) ? "" : "Edited, not yet run";
  }
}

export function wireListingPanel(studio: Studio): void {
  const panel = new ListingPanel(studio);
  // The show need not wait for its listing.
  studio.listen(guarded((staging: Staging) => panel.follow(staging)));
}
