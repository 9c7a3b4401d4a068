import type { TruePath, TrueSample, Truth } from './true-path.js';

/** One frame's picture of one entity, waiting for the truth. */
export interface DrawnSample<Sample extends TrueSample = TrueSample> {
  path: TruePath<Sample>;
  /** On the clock of that path. */
  time: number;
  /** The entity's jumps that the receiver knew of. */
  resets: number;
}

/** In ms. */
const LONGEST_WAIT = 10_000;

/** Hands each drawn sample to `score`, with the truth of the same instant, once that is known. */
export class ErrorMeter<Sample extends TrueSample, Drawn extends DrawnSample<Sample>> {
  #waiting: Drawn[] = [];

  constructor(private readonly score: (drawn: Drawn, truth: Truth<Sample>) => void) {}

  add(drawn: Drawn): void {
    this.#waiting.push(drawn);
  }

  clear(): void {
    this.#waiting = [];
  }

  /** Scores each sample whose truth has come, and forgets those that have waited too long by `time`. */
  settle(time: number): void {
    this.#waiting = this.#waiting.filter((drawn) => {
      const isKnown = (drawn.path.newest?.time ?? -Infinity) > drawn.time;
      const truth = isKnown ? drawn.path.at(drawn.time) : undefined;
      // A jump that the receiver had not heard of says nothing about its predictor.
      if (truth && truth.from.resets === drawn.resets) this.score(drawn, truth);
      return !isKnown && Math.abs(time - drawn.time) < LONGEST_WAIT;
    });
  }
}
