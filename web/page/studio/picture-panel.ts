// A picture's palette as it turns, and its ranges.

import { button, byId, element, input, make } from "../dom.ts";
import type { PictureFacts, Recipes } from "../engine/types.ts";
import { guarded } from "../theatre/messages.ts";
import type { Studio } from "./studio.ts";

/** Each swatch on show, with the number of its colour. */
let swatches: [HTMLElement, number][] = [];

function swatch(colour: number): HTMLElement {
  const made = make("i", { title: `Colour ${colour}` });
  swatches.push([made, colour]);
  return made;
}

function paint(palette: Uint8Array): void {
  for (const [made, colour] of swatches) {
    made.style.background = `rgb(${palette.subarray(3 * colour, 3 * colour + 3).join(" ")})`;
  }
}

function range({ colours, rate }: PictureFacts["cycles"][number]): HTMLElement {
  const steps = `${Number(Math.abs(rate).toFixed(2))}/s`;
  return make(
    "li",
    {},
    make("span", {}, `Colours ${Math.min(...colours)}–${Math.max(...colours)}`),
    make(
      "span",
      { className: "value", title: "Steps a second" },
      rate < 0 ? `${steps}, in reverse` : steps,
    ),
    make("div", { className: "strip", ariaHidden: "true" }, ...colours.map(swatch)),
  );
}

export function wirePicturePanel(studio: Studio): void {
  studio.theatre.listen(({ palette }) => palette && paint(palette));
  studio.listen(async (staging, show) => {
    if (show?.kind !== "picture") return;
    const { work, engine } = show;
    const { width, height, planes, cycles } = await engine.run(engine.api.facts(work.recipe));
    const palette = await engine.run(engine.api.followPalette());
    const count = palette.length / 3;
    const colours = count > 0 ? `${count} colours` : "true colour";
    element("picture-facts").textContent = `${width} × ${height} · ${planes} planes · ${colours}`;
    element("indexed").hidden = count === 0;
    element("no-ranges").hidden = cycles.length > 0;
    swatches = [];
    element("palette").replaceChildren(
      ...Array.from({ length: count }, (_, colour) => swatch(colour)),
    );
    element("palette").classList.toggle("dense", count > 32);
    element("ranges").replaceChildren(...cycles.map(range));
    paint(palette);

    const replay = (change: Partial<Recipes["picture"]>) =>
      studio.play({ ...staging, work: { ...work, recipe: { ...work.recipe, ...change } } });
    input("blend").checked = work.recipe.blend === true;
    input("blend").onchange = guarded(() => replay({ blend: input("blend").checked }));
    input("cycle").value = work.recipe.ranges?.join(" ") ?? "";
    byId("cycle-form", HTMLFormElement).onsubmit = guarded((event) => {
      event.preventDefault();
      return replay({
        ranges: input("cycle")
          .value.split(/[\s,]+/)
          .filter(Boolean),
      });
    });
    button("to-rain").onclick = guarded(async () => {
      const rain = await studio.rainOn(staging, false);
      if (rain) await studio.play(rain);
    });
  });
}
