// Plays a program's sound, each frame's straight after the last's.

export class Speaker {
  isMuted = false;
  #context: AudioContext | undefined;
  /** In samples of the context's clock, when the sound in hand runs out. */
  #end = 0;

  /** Browsers start sound only within a key press or a touch. */
  wake(sampleRate: number): void {
    this.#context ??= new AudioContext({ sampleRate });
    if (this.#context.state !== "running") void this.#context.resume().catch(() => {});
  }

  /** Lets the sound device rest. */
  sleep(): void {
    void this.#context?.close();
    this.#context = undefined;
    this.#end = 0;
  }

  /** The seconds in hand, or nothing if no sound is wanted. */
  queued(): number | undefined {
    const context = this.#context;
    if (this.isMuted || context?.state !== "running") return undefined;
    return Math.max(0, this.#end / context.sampleRate - context.currentTime);
  }

  /** Takes left and right samples in turn. */
  play(samples: Float32Array): void {
    const context = this.#context;
    if (!context || samples.length === 0) return;
    const { sampleRate, currentTime, destination } = context;
    const buffer = context.createBuffer(2, samples.length / 2, sampleRate);
    for (const side of [0, 1]) {
      buffer.copyToChannel(
        samples.filter((_, index) => index % 2 === side),
        side,
      );
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    const start = Math.max(this.#end, Math.ceil(currentTime * sampleRate));
    source.connect(destination);
    source.start(start / sampleRate);
    this.#end = start + buffer.length;
  }
}
