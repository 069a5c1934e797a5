// The listing's editor. Its colours and its faults come from the real tokeniser and checker.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Place, Review } from "../engine/types.ts";

const recolour = StateEffect.define<DecorationSet>();
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.find((effect) => effect.is(recolour))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  readonly #view: EditorView;
  readonly #extensions;

  constructor(parent: HTMLElement, onEdit: () => void, onRun: () => void) {
    const run = () => {
      onRun();
      return true;
    };
    this.#extensions = [
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      history(),
      colours,
      keymap.of([
        { key: "Mod-Enter", run },
        { key: "F1", run },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.theme({}, { dark: true }),
      EditorView.contentAttributes.of({ "aria-label": "Listing", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit()),
    ];
    this.#view = new EditorView({ parent });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** An edit, which can be undone. */
  set text(insert: string) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
  }

  /** Starts on another program. */
  load(doc: string): void {
    this.#view.setState(EditorState.create({ doc, extensions: this.#extensions }));
  }

  annotate({ colours, problems }: Review): void {
    const marks = colours
      .map(([place, ink]) => ({ ...this.#span(place), ink }))
      .filter(({ from, to }) => from < to)
      .map(({ from, to, ink }) => Decoration.mark({ class: `ink-${ink}` }).range(from, to));
    const diagnostics = problems.map(
      ({ place, text }): Diagnostic => ({ ...this.#span(place), severity: "error", message: text }),
    );
    const effects = recolour.of(Decoration.set(marks, true));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics), { effects });
  }

  /** Brings a place into view, within the editor alone, and puts the cursor there. */
  reveal(place: Place, takesFocus: boolean): void {
    const { from } = this.#span(place);
    const { scrollDOM } = this.#view;
    this.#view.dispatch({ selection: { anchor: from } });
    scrollDOM.scrollTop = this.#view.lineBlockAt(from).top - scrollDOM.clientHeight / 2;
    if (takesFocus) this.#view.focus();
  }

  #span([number, from, to]: Place): { from: number; to: number } {
    const { doc } = this.#view.state;
    const line = doc.line(Math.max(1, Math.min(number, doc.lines)));
    return { from: Math.min(line.from + from, line.to), to: Math.min(line.from + to, line.to) };
  }
}
