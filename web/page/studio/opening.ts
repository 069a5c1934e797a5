// Finds what there is to play among the user's files, and lets them choose.

import { button, byId, element, make } from "../dom.ts";
import { withEngine } from "../engine/engine.ts";
import type { Work } from "../engine/types.ts";
import { guarded, note } from "../theatre/messages.ts";
import { checkSize, type Haul, listenForFiles } from "./dropping.ts";
import { openVideo } from "./media.ts";
import { wearPreset } from "./rain-panel.ts";
import { BACKDROP, type Studio } from "./studio.ts";

export function wireOpening(studio: Studio): void {
  const dialog = byId("choice", HTMLDialogElement);
  const more = button("more");
  more.onclick = () => dialog.showModal();
  let listedHome: string | undefined;
  studio.listen(({ home }) => {
    more.hidden = home !== listedHome;
  });

  function list(works: Work[], home: string, present: (work: Work) => Promise<void>): void {
    const choice = (work: Work) => {
      const onclick = guarded(async () => {
        dialog.close();
        await present(work);
      });
      const kind = make("small", { textContent: work.engine });
      return make("li", {}, make("button", { type: "button", onclick }, work.title, kind));
    };
    listedHome = works.length > 1 ? home : undefined;
    more.textContent = `${works.length} to play`;
    element("choice-title").textContent = home;
    element("choices").replaceChildren(...works.map(choice));
  }

  async function open(haul: Haul): Promise<void> {
    const { files, roots } = haul;
    const home = roots.toSorted().join(", ");
    const only = roots.length === 1 ? files.get(home) : undefined;
    if (only && /\.toml$/i.test(home)) return wearPreset(studio, home, only);
    if (only?.type.startsWith("video/")) {
      const work = { engine: "rain", title: home, recipe: { backdrop: BACKDROP } } as const;
      return studio.play({ work, files: new Map(), home, footage: await openVideo(only, home) });
    }
    checkSize(haul);
    const works = await withEngine("program", files, { notify: note }, (api) => api.survey(roots));
    const present = async (work: Work) => {
      await studio.present({ work: structuredClone(work), files, home });
      studio.theatre.screen.element.focus();
    };
    list(works, home, present);
    const [first, second] = works;
    if (second?.engine === "program") dialog.showModal();
    else if (first) await present(first);
  }

  listenForFiles(guarded((haul) => studio.during(async () => open(await haul))));
}
