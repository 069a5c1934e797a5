// The whole player: it opens on the rain.

import { report } from "../theatre/messages.ts";
import { wireTransport } from "../theatre/transport.ts";
import { wireDialogs } from "./dialogs.ts";
import { FIRST, homeOf, wireGallery } from "./gallery.ts";
import { wireListingPanel } from "./listing-panel.ts";
import { wireOpening } from "./opening.ts";
import { wirePicturePanel } from "./picture-panel.ts";
import { wireRainPanel } from "./rain-panel.ts";
import { wireSavesPanel } from "./saves-panel.ts";
import { Studio } from "./studio.ts";

const studio = new Studio();
wireTransport(studio.theatre);
wireRainPanel(studio);
wirePicturePanel(studio);
wireListingPanel(studio);
wireSavesPanel(studio);
wireDialogs(studio);
wireOpening(studio);
studio.play({ work: structuredClone(FIRST), files: new Map(), home: homeOf(FIRST) }).catch(report);
wireGallery(studio).catch(report);
