// Presets, colours and sliders for the rain. The engine says what there is, and checks each value.

import { button, element, make } from "../dom.ts";
import type { Dial, LookReport } from "../engine/types.ts";
import { clearFailure, guarded, note, report } from "../theatre/messages.ts";
import { FIRST, homeOf } from "./gallery.ts";
import type { Studio } from "./studio.ts";

/** These show at once, and the others under "More". */
const FOREMOST = ["text", "cell-size", "speed", "trail", "bloom", "depth"];
const FOREMOST_ON_A_PICTURE = [
  "text",
  "amount",
  "cell-size",
  "background",
  "black-level",
  "speed",
  "bloom",
];
/** The swatches stand for the first two, and a page has one font. */
const UNLISTED = ["color", "palette", "font"];
const LABELS: Record<string, string> = {
  text: "Message",
  ramp: "Characters",
  "custom-ramp": "Your own characters",
};
const SWATCHES = [
  ["color", "#29ff6b", "Green"],
  ["color", "#29d8ff", "Cyan"],
  ["color", "#ffb020", "Amber"],
  ["palette", "fire", "Fire"],
  ["palette", "ice", "Ice"],
  ["palette", "neon", "Neon"],
  ["palette", "aurora", "Aurora"],
] as const;
const MOST_PRESET_BYTES = 2 ** 20;

type Turn = (name: string, value: string) => void;
/** A control, and how it follows the look. */
type Widget = [HTMLElement, (look: LookReport) => void];

const inWords = (name: string) =>
  LABELS[name] ?? name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
const valueIn = (look: LookReport, name: string) =>
  look.dials.find((dial) => dial.name === name)?.value ?? "";

let follow: (look: LookReport) => void = () => {};

function slider({ name }: Dial, [least, most]: [number, number], turn: Turn): Widget {
  const step = most - least > 20 ? "1" : "0.01";
  const range = make("input", { type: "range", min: `${least}`, max: `${most}`, step });
  const shown = make("span", { className: "value", ariaHidden: "true" });
  range.oninput = () => turn(name, range.value);
  const update = (look: LookReport) => {
    const value = valueIn(look, name);
    const isKeyframes = Number.isNaN(Number(value));
    if (!isKeyframes && !range.matches(":active")) range.value = value;
    shown.textContent = isKeyframes ? "keyframes" : value;
    range.style.setProperty("--share", `${(range.valueAsNumber - least) / (most - least)}`);
  };
  return [
    make("label", { className: "slider" }, make("span", {}, inWords(name)), shown, range),
    update,
  ];
}

function widget(dial: Dial, { ramps }: LookReport, turn: Turn): Widget {
  const { name, range } = dial;
  const label = (className: string, control: HTMLElement) =>
    make("label", { className }, make("span", {}, inWords(name)), control);
  if (range) return slider(dial, range, turn);
  if (dial.switch) {
    const box = make("input", { type: "checkbox", role: "switch" });
    box.onchange = () => turn(name, `${box.checked}`);
    return [
      label("switch", box),
      (look) => Object.assign(box, { checked: valueIn(look, name) === "true" }),
    ];
  }
  const field =
    name === "ramp"
      ? make("select", {}, ...ramps.map((ramp) => new Option(inWords(ramp), ramp)))
      : make("input", {
          type: "text",
          spellcheck: false,
          placeholder: name === "text" ? "WAKE UP" : "",
        });
  field.oninput = () => turn(name, field.value);
  const update = (look: LookReport) => {
    if (document.activeElement !== field) field.value = valueIn(look, name);
  };
  return [label("field", field), update];
}

function choice(
  properties: Partial<HTMLButtonElement>,
  isChosen: (look: LookReport) => boolean,
): Widget {
  const chip = make("button", { type: "button", ...properties });
  return [chip, (look) => chip.setAttribute("aria-pressed", `${isChosen(look)}`)];
}

function swatches(turn: Turn): Widget[] {
  const isPlain = (look: LookReport) => ["glow", "flat"].includes(valueIn(look, "palette"));
  const own = make("input", { type: "color", ariaLabel: "Any colour", title: "Any colour" });
  own.oninput = () => turn("color", own.value);
  const fixed = SWATCHES.map(([name, value, title]) =>
    choice(
      { className: title.toLowerCase(), title, ariaLabel: title, onclick: () => turn(name, value) },
      (look) => valueIn(look, name) === value && (name === "palette" || isPlain(look)),
    ),
  );
  return [...fixed, [own, (look) => Object.assign(own, { value: valueIn(look, "color") })]];
}

function build(look: LookReport, foremost: string[], turn: Turn): void {
  const presets = look.presets.map(([name], index) =>
    choice(
      { textContent: inWords(name), onclick: () => turn("preset", name) },
      (look) => look.presets[index]?.[1] ?? false,
    ),
  );
  const dials = (wanted: Dial[]) =>
    wanted.map((dial) => {
      const made = widget(dial, look, turn);
      made[0].title = dial.help.replace(/ \[.*/, "");
      return made;
    });
  const others = look.dials.filter(({ name }) => ![...foremost, ...UNLISTED].includes(name));
  const groups = Object.entries({
    presets,
    swatches: swatches(turn),
    dials: dials(foremost.flatMap((name) => look.dials.filter((dial) => dial.name === name))),
    "more-dials": dials(
      others.toSorted((one, other) => Number(!!one.range) - Number(!!other.range)),
    ),
  });
  for (const [id, widgets] of groups) element(id).replaceChildren(...widgets.map(([made]) => made));
  follow = (look) => {
    for (const [, update] of groups.flatMap(([, widgets]) => widgets)) update(look);
  };
  follow(look);
}

/** Gives the rain the look of a preset file. */
export async function wearPreset(studio: Studio, name: string, file: Blob): Promise<void> {
  if (file.size > MOST_PRESET_BYTES) throw new Error(`cannot read ${name}: it is over 1 MB`);
  if (studio.theatre.show?.kind !== "rain") {
    await studio.play({ work: structuredClone(FIRST), files: new Map(), home: homeOf(FIRST) });
  }
  const { show } = studio.theatre;
  if (show?.kind !== "rain") return;
  const text = await file.text();
  const { look, warnings } = await show.engine.run(show.engine.api.setLook(name, text));
  warnings.forEach(note);
  show.work.recipe.look = look.text;
  clearFailure();
  follow(look);
}

export function wireRainPanel(studio: Studio): void {
  studio.theatre.listen(({ look }) => look && follow(look));
  studio.listen(async ({ under }, show) => {
    if (show?.kind !== "rain") return;
    const { api, run } = show.engine;
    // Each change draws a frame, so of those that come meanwhile only the last is made.
    const waiting = new Map<string, string>();
    let isTurning = false;
    const turn = async (name: string, value: string) => {
      waiting.set(name, value);
      if (isTurning) return;
      isTurning = true;
      for (const [name, value] of waiting) {
        waiting.delete(name);
        await run(api.setDial(name, value)).then((look) => {
          show.work.recipe.look = look.text;
          clearFailure();
          if (waiting.size === 0) follow(look);
        }, report);
      }
      isTurning = false;
    };
    build(
      await run(api.look()),
      show.work.recipe.backdrop ? FOREMOST_ON_A_PICTURE : FOREMOST,
      turn,
    );
    button("to-picture").hidden = !under;
    button("to-picture").onclick = guarded(async () => under && studio.play(under));
  });
}
