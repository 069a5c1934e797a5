// What is on show, and the panel that goes with it.

import { element } from "../dom.ts";
import { withEngine } from "../engine/engine.ts";
import { failureOf, isAbort } from "../engine/failure.ts";
import type { Files, WorkOf } from "../engine/types.ts";
import { note } from "../theatre/messages.ts";
import type { Piece, Show } from "../theatre/show.ts";
import { Theatre } from "../theatre/theatre.ts";
import { prefersStillness } from "../theatre/transport.ts";
import { decodeForeign } from "./media.ts";

export const BACKDROP = "backdrop";

/** A piece, and the picture that its rain falls on. */
export interface Staging extends Piece {
  under?: Piece;
}

/** `show` is missing for a program that has a mistake, and so does not run. */
type Listener = (staging: Staging, show?: Show) => unknown;

export class Studio {
  readonly theatre = new Theatre();
  readonly #listeners: Listener[] = [];
  #staging: Staging | undefined;
  #jobs = 0;

  get staging(): Staging | undefined {
    return this.#staging;
  }

  listen(listener: Listener): void {
    this.#listeners.push(listener);
  }

  /** Marks the page as busy until `job` is over. */
  async during<T>(job: () => Promise<T>): Promise<T> {
    const mark = (change: number) => {
      this.#jobs += change;
      element("theatre").ariaBusy = `${this.#jobs > 0}`;
    };
    mark(1);
    return job().finally(() => mark(-1));
  }

  /** A program that the user asks for runs, even where they prefer stillness. */
  play(staging: Staging): Promise<void> {
    const isProgram = staging.work.engine === "program";
    return this.during(async () => {
      try {
        const show = await this.theatre.play(staging, prefersStillness() && !isProgram);
        await this.#announce(staging, show);
      } catch (thrown) {
        if (!isAbort(thrown) && failureOf(thrown).problem) {
          this.theatre.stop();
          await this.#announce(staging);
        }
        throw thrown;
      }
    });
  }

  /** Plays a file that the user has opened. A photo becomes rain. */
  async present(piece: Piece): Promise<void> {
    const { work } = piece;
    if (work.engine !== "picture") return this.play(piece);
    const file = piece.files.get(work.recipe.path);
    const own = (file?: Blob) => ({ ...piece, files: new Map(file && [[work.recipe.path, file]]) });
    const play = async (picture: Piece) => this.play((await this.rainOn(picture, true)) ?? picture);
    return this.during(async () => {
      try {
        await play(own(file));
      } catch (thrown) {
        const png = file && failureOf(thrown).cause === "foreign" && (await decodeForeign(file));
        if (!png) throw thrown;
        await play(own(png));
      }
    });
  }

  /** Rain on a picture; with `ifPhoto`, only if it is one. */
  async rainOn(picture: Piece, ifPhoto: boolean): Promise<Staging | undefined> {
    const { title, recipe } = picture.work as WorkOf<"picture">;
    const backdrop = await this.during(() =>
      withEngine("picture", picture.files, { notify: note }, (api) =>
        api.backdrop(recipe, ifPhoto),
      ),
    );
    if (!backdrop) return undefined;
    const files: Files = new Map([[BACKDROP, backdrop]]);
    const work = { engine: "rain", title, recipe: { backdrop: BACKDROP } } as const;
    return { work, files, home: picture.home, under: picture };
  }

  async #announce(staging: Staging, show?: Show): Promise<void> {
    this.#staging = staging;
    document.body.dataset.kind = staging.work.engine;
    element("title").textContent = staging.work.title;
    document.title = `${staging.work.title} · Copperfall`;
    await Promise.all(this.#listeners.map((listener) => listener(staging, show)));
  }
}
