import type { FailureFacts } from "./types.ts";

/** Anything that went wrong, as the user should read it. An engine throws its own as JSON. */
export function failureOf(thrown: unknown): FailureFacts {
  if (typeof thrown === "string") return JSON.parse(thrown);
  if (thrown instanceof Error && thrown.name === "RuntimeError") {
    return { text: `the player has stopped, perhaps for want of memory (${thrown.message})` };
  }
  return { text: thrown instanceof Error ? thrown.message : String(thrown) };
}

/** Whether the user, or a later request, has called the job off. */
export function isAbort(thrown: unknown): boolean {
  return thrown instanceof DOMException && thrown.name === "AbortError";
}
