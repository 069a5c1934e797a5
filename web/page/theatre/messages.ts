// Notes that pass, and an error that stays until it is dismissed.

import { button, element, make } from "../dom.ts";
import { failureOf, isAbort } from "../engine/failure.ts";
import type { FailureFacts } from "../engine/types.ts";

const NOTE_MILLISECONDS = 7000;
const MOST_NOTES = 3;

export function note(text: string): void {
  const notes = element("notes");
  if ([...notes.children].some((shown) => shown.textContent === text)) return;
  const line = make("p", { textContent: text });
  notes.append(line);
  if (notes.childElementCount > MOST_NOTES) notes.firstElementChild?.remove();
  setTimeout(() => line.remove(), NOTE_MILLISECONDS);
}

export function showFailure({ text }: FailureFacts): void {
  element("failure").hidden = false;
  element("failure-text").textContent = text.startsWith("error") ? text : `error: ${text}`;
  button("failure-close").onclick = () => {
    clearFailure();
    element("screen").focus();
  };
}

export function clearFailure(): void {
  element("failure").hidden = true;
}

export function report(thrown: unknown): void {
  if (!isAbort(thrown)) showFailure(failureOf(thrown));
}

/** A handler whose failure is shown, after which the page goes on. */
export function guarded<A extends unknown[]>(work: (...given: A) => Promise<unknown>) {
  return (...given: A): void => void work(...given).catch(report);
}
