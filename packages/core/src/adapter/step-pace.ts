import type { Frame } from './timeline.js';

/** In ms: how far back the two clocks are compared, and over how long a late body makes up its time. */
const MEMORY = 500;
const CATCH_UP = 250;
/** A body that is this many ms late has met a pause or a hitch. Making that up would fling what it touches. */
const STALL = 100;

/**
 * Shares out the time between frames among physics steps, of which a frame may have none, one or many. Mostly a step
 * covers its own length, and the rest waits for the next frame, as in the engine's accumulator. But physics that caps
 * its steps, or takes a fixed one each frame, runs slow or fast, so its pace is measured.
 */
export class StepPace {
  /** The ms between the last two frames. */
  elapsed = 0;
  /** The ms that have been drawn, and that no step has yet covered. */
  lag = 0;
  #time = Number.NaN;
  /** Lately, in ms. */
  #drawn = 0;
  #simulated = 0;
  /** Since those were last added to. */
  #newlyDrawn = 0;
  #newlySimulated = 0;
  #stepLength = 0;
  /** Drawn ms for each simulated one. */
  #pace = 1;
  #isStalled = false;

  /** Returns false if the physics has stalled, so that the time before this frame is given up. */
  frame({ time }: Readonly<Frame>): boolean {
    this.elapsed = time > this.#time ? time - this.#time : 0;
    this.#time = time;
    this.#isStalled ||= this.lag > Math.max(STALL, 2 * this.#stepLength);
    if (this.#isStalled) this.lag = this.#newlyDrawn = this.#newlySimulated = 0;
    else if (this.#newlySimulated > 0) this.#measure();
    this.lag += this.elapsed;
    this.#newlyDrawn += this.elapsed;
    return !this.#isStalled;
  }

  /** Gives up the time that no step has covered, as when the body has been put straight on its pose. */
  skip(): void {
    this.#newlyDrawn = Math.max(0, this.#newlyDrawn - this.lag);
    this.lag = 0;
  }

  /** Returns the drawn ms that a step of `length` ms covers. */
  step(length: number): number {
    const covered = Math.min(this.lag, length * this.#pace);
    this.lag -= covered;
    this.#stepLength = length < Infinity ? length : covered;
    // The steps of a body's first frame have no drawn time to be compared with.
    if (this.#newlyDrawn > 0) this.#newlySimulated += this.#stepLength;
    this.#isStalled = false;
    return covered;
  }

  #measure(): void {
    const kept = Math.exp(-this.#newlyDrawn / MEMORY);
    this.#drawn = kept * this.#drawn + this.#newlyDrawn;
    this.#simulated = kept * this.#simulated + this.#newlySimulated;
    this.#newlyDrawn = this.#newlySimulated = 0;
    // An accumulator explains a difference, and a lag, of up to one step. Matter's holds a step and a half.
    const isRealTime = Math.abs(this.#drawn - this.#simulated) <= 1.5 * this.#stepLength;
    const overdue = isRealTime ? Math.max(0, this.lag - this.#stepLength) : this.lag;
    this.#pace = (isRealTime ? 1 : this.#drawn / this.#simulated) * (1 + overdue / CATCH_UP);
  }
}
