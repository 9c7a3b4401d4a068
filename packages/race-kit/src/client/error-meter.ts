import { gapBetween, type Point } from '../math.js';
import { TICK_MS } from '../sim/ticks.js';
import type { TruePath } from './truth.js';
import type { ErrorMeans, ErrorReport } from './types.js';

/** One frame's picture of one car, waiting for the truth. */
export interface DrawnSample {
  path: TruePath;
  time: number;
  drawn: Point;
  straightLine: Point;
  /** The car's jumps that the client knew of. */
  resets: number;
}

type Sums = { drawn: number; straightLine: number; samples: number };

/** In ms. */
const STEP = 250;
const SPAN = 30_000;
const LONGEST_WAIT = 10_000;

const noSums = (): Sums => ({ drawn: 0, straightLine: 0, samples: 0 });

function meansOf({ drawn, straightLine, samples }: Sums): ErrorMeans {
  return { drawn: drawn / (samples || 1), straightLine: straightLine / (samples || 1), samples };
}

/** Scores what was drawn, and straight-line extrapolation beside it, against the truth of the same instant. */
export class ErrorMeter {
  #waiting: DrawnSample[] = [];
  #laps: Sums[] = [];
  readonly #steps = new Map<number, Sums>();
  #report: ErrorReport | undefined;

  add(sample: DrawnSample): void {
    this.#waiting.push(sample);
  }

  startRace(): void {
    this.#waiting = [];
    this.#laps = [];
    this.#report = undefined;
  }

  /** Scores each sample whose truth has come, and forgets what is too old at `time`. */
  settle(time: number): void {
    this.#waiting = this.#waiting.filter((sample) => {
      const isKnown = (sample.path.newest?.tick ?? 0) * TICK_MS > sample.time;
      if (isKnown) this.#score(sample);
      return !isKnown && time - sample.time < LONGEST_WAIT;
    });
    for (const start of this.#steps.keys()) if (start < time - SPAN) this.#steps.delete(start);
    this.#report = undefined;
  }

  get report(): ErrorReport {
    this.#report ??= {
      recent: [...this.#steps].sort(([a], [b]) => a - b).map(([time, sums]) => ({ time, ...meansOf(sums) })),
      byLap: this.#laps.map(meansOf),
    };
    return this.#report;
  }

  #score({ path, time, drawn, straightLine, resets }: DrawnSample): void {
    const truth = path.at(time);
    // A jump that the client had not heard of says nothing about either predictor.
    if (truth?.resets !== resets) return;
    const start = Math.floor(time / STEP) * STEP;
    const step = this.#steps.get(start) ?? noSums();
    this.#steps.set(start, step);
    while (this.#laps.length < truth.lap) this.#laps.push(noSums());
    for (const sums of truth.lap > 0 ? [step, this.#laps[truth.lap - 1]] : [step]) {
      sums.drawn += gapBetween(drawn, truth);
      sums.straightLine += gapBetween(straightLine, truth);
      sums.samples++;
    }
  }
}
