// The demos that the page carries.

import { element, make } from "../dom.ts";
import { part, unpackFiles } from "../engine/parts.ts";
import type { Work } from "../engine/types.ts";
import { guarded } from "../theatre/messages.ts";
import type { Studio } from "./studio.ts";

/** `tools/demos.js` writes these. */
interface Demos {
  demos: { work: Work; blurb: string; paths: string[]; thumbnail: string }[];
  files: Record<string, string>;
}

/** The first demo, which starts before the others have arrived. */
export const FIRST: Work = { engine: "rain", title: "Digital rain", recipe: {} };
export const homeOf = (work: Work) => `demo/${work.title}`;

export async function wireGallery(studio: Studio): Promise<void> {
  const { demos, files }: Demos = JSON.parse((await part("demos")).textContent);
  const cards = demos.map(({ work, blurb, paths, thumbnail }) => {
    const home = homeOf(work);
    const onclick = guarded(async (event: MouseEvent) => {
      const own = Object.entries(files).filter(([path]) => paths.includes(path));
      await studio.play({ work: structuredClone(work), files: await unpackFiles(own), home });
      if (event.detail > 0) studio.theatre.screen.element.focus();
    });
    const card = make(
      "button",
      { type: "button", onclick },
      make("img", { src: thumbnail, alt: "" }),
      make("strong", { textContent: work.title }),
      make("small", { textContent: blurb }),
    );
    return { home, card };
  });
  const mark = () => {
    for (const { home, card } of cards) card.ariaCurrent = `${home === studio.staging?.home}`;
  };
  element("gallery").replaceChildren(...cards.map(({ card }) => make("li", {}, card)));
  studio.listen(mark);
  mark();
}
