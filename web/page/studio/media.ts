// What the command line leaves to ffmpeg, the page leaves to the browser.

import { make } from "../dom.ts";
import type { Footage } from "../theatre/show.ts";

/** The pixels of a video's frames, as the rain gets them. */
const VIDEO_PIXELS = 1280 * 720;

function surface(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error(`this browser cannot draw ${width}x${height} pixels`);
  return context;
}

/** A picture as a PNG file, if the browser can read it. */
export async function decodeForeign(file: Blob): Promise<Blob | undefined> {
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  if (!bitmap) return undefined;
  const context = surface(bitmap.width, bitmap.height);
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context.canvas.convertToBlob();
}

export async function openVideo(file: Blob, name: string): Promise<Footage> {
  const src = URL.createObjectURL(file);
  const video = make("video", { muted: true, loop: true, playsInline: true, preload: "auto", src });
  const close = () => {
    video.removeAttribute("src");
    video.load();
    URL.revokeObjectURL(src);
  };
  const play = () => void video.play().catch(() => {});
  await new Promise((settle) => {
    video.onloadeddata = video.onerror = settle;
    // A phone loads no frame until it plays.
    play();
  });
  if (video.error || video.videoWidth === 0) {
    close();
    throw new Error(`cannot read ${name}: this browser cannot play the video`);
  }
  const zoom = Math.sqrt(VIDEO_PIXELS / (video.videoWidth * video.videoHeight));
  const [width, height] = [Math.ceil(video.videoWidth * zoom), Math.ceil(video.videoHeight * zoom)];
  const context = surface(width, height);
  let isNew = true;
  const watch = () => {
    isNew = true;
    video.requestVideoFrameCallback(watch);
  };
  watch();
  return {
    nextFrame() {
      if (!isNew) return undefined;
      isNew = false;
      context.drawImage(video, 0, 0, width, height);
      return context.getImageData(0, 0, width, height);
    },
    setPlaying: (isPlaying) => (isPlaying ? play() : video.pause()),
    still: () => context.canvas.convertToBlob({ type: "image/jpeg" }),
    close,
  };
}
