// A shared page: it plays the one work that it holds.

import { part, unpackFiles } from "../engine/parts.ts";
import type { Work } from "../engine/types.ts";
import { report } from "../theatre/messages.ts";
import { Theatre } from "../theatre/theatre.ts";
import { prefersStillness, wireTransport } from "../theatre/transport.ts";

async function main(): Promise<void> {
  const theatre = new Theatre();
  wireTransport(theatre);
  const { files, ...work }: Work & { files: Record<string, string> } = JSON.parse(
    (await part("work")).textContent,
  );
  const home = `${location.protocol}${location.pathname}`;
  await theatre.play(
    { work, files: await unpackFiles(Object.entries(files)), home },
    prefersStillness(),
  );
  // In a frame, it leaves the focus to the page around it.
  if (window === top) theatre.screen.element.focus();
}

main().catch(report);
