// What crosses to and from the engines. `player/src/work/` and `web/src/` define each of these.

export type Bytes = Uint8Array<ArrayBuffer>;
/** By path, with `/` between the names. */
export type Files = Map<string, Blob>;

export interface Recipes {
  rain: { look?: string; backdrop?: string };
  picture: { path: string; ranges?: string[]; blend?: boolean };
  program: { path: string; program?: string | null; listing?: string; input?: string };
}
export type Kind = keyof Recipes;

export interface WorkOf<K extends Kind> {
  engine: K;
  title: string;
  crt?: boolean;
  tiled?: boolean;
  recipe: Recipes[K];
}
export type Work = { [K in Kind]: WorkOf<K> }[Kind];

export interface Order {
  output: "gif" | "png" | "ppm";
  start?: number;
  frames?: number;
  seconds?: number;
  size?: [number, number];
  scale?: number;
}

export type Input =
  | { keyDown: { code: string; key: string; modifiers: number; repeat: boolean } }
  | { keyUp: string }
  | { text: string }
  | { pointer: [x: number, y: number] | null }
  | { button: [button: number, isDown: boolean] }
  | { wheel: number }
  | { controllers: [number, number] }
  | { resized: [width: number, height: number, density: number] };

export interface FailureFacts {
  text: string;
  /** If it lies in the program's own listing. */
  problem?: Problem | null;
  cause?: "foreign" | "noLoop" | null;
}

export interface Layer<Pixels = ImageBitmap> {
  pixels: Pixels;
  place: [left: number, top: number, width: number, height: number];
  sharp: boolean;
}

export type Wish = "leave" | "fullscreen" | "screenshot" | "savePreset";

export interface Tick<Pixels = ImageBitmap> {
  /** `null` while it stays the same, and the overlay with it. */
  picture: Layer<Pixels> | null;
  overlay: Layer<Pixels> | null;
  wishes: Wish[];
  failure: FailureFacts | null;
  sampleRate: number;
  /** The milliseconds until the next tick has anything to do. */
  sleep: number;
  paused: boolean;
  hasControls: boolean;
  hasKeys: boolean;
  needsCursor: boolean;
}

/** What only some engines add to a tick. */
export interface Extras {
  look?: LookReport;
  palette?: Bytes;
  saves?: SaveChange[];
}

export interface Report extends Tick, Extras {
  sound: Float32Array;
  notices: string[];
  /** The milliseconds that it took. */
  cost: number;
}

export interface Dial {
  name: string;
  help: string;
  value: string;
  range: [number, number] | null;
  switch: boolean;
}

export interface LookReport {
  text: string;
  dials: Dial[];
  presets: [name: string, isWorn: boolean][];
  ramps: string[];
}

export interface PictureFacts {
  width: number;
  height: number;
  planes: number;
  cycles: { colours: number[]; rate: number }[];
}

/** A line from 1, and columns from 0. */
export type Place = [line: number, from: number, to: number];

export interface Problem {
  place: Place;
  text: string;
}

export interface Review {
  problems: Problem[];
  colours: [Place, ink: string][];
}

/** A file, or with no bytes a folder. */
export interface Save {
  path: string;
  bytes?: Bytes | undefined;
}

export interface SaveChange extends Save {
  gone: boolean;
}

export interface Owner {
  id: string;
}

export interface Claim {
  owner: Owner;
  source: string | null;
}

export type Watcher = (job: string, done: number, total?: number) => void;
