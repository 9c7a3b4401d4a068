import { type DrawnSample, ErrorMeter, type Truth } from '@ghostline/inspector/internal/error';
import { gapBetween, type Point } from '../math.js';
import type { CarPath, CarSample } from './truth.js';
import type { ErrorMeans, ErrorReport } from './types.js';

interface DrawnCar extends DrawnSample<CarSample> {
  drawn: Point;
  straightLine: Point;
}

type Sums = { drawn: number; straightLine: number; samples: number };

/** In ms. */
const STEP = 250;
const SPAN = 30_000;

const noSums = (): Sums => ({ drawn: 0, straightLine: 0, samples: 0 });

function meansOf({ drawn, straightLine, samples }: Sums): ErrorMeans {
  return { drawn: drawn / (samples || 1), straightLine: straightLine / (samples || 1), samples };
}

/** Adds up the error of what was drawn, and of straight-line extrapolation beside it, by time and by lap. */
export class ErrorTotals {
  /** For each car's path, from where it was drawn to where it truly was, in the newest frame that was scored. */
  readonly misses = new WeakMap<CarPath, Point>();
  readonly #meter = new ErrorMeter<CarSample, DrawnCar>((drawn, truth) => this.#score(drawn, truth));
  #laps: Sums[] = [];
  readonly #steps = new Map<number, Sums>();
  #report: ErrorReport | undefined;

  add(sample: DrawnCar): void {
    this.#meter.add(sample);
  }

  startRace(): void {
    this.#meter.clear();
    this.#laps = [];
    this.#report = undefined;
  }

  /** Scores each sample whose truth has come, and forgets what is too old at `time`. */
  settle(time: number): void {
    this.#meter.settle(time);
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

  #score({ path, time, drawn, straightLine }: DrawnCar, { position, from: { lap } }: Truth<CarSample>): void {
    this.misses.set(path, { x: position.x - drawn.x, z: position.z - drawn.z });
    const start = Math.floor(time / STEP) * STEP;
    const step = this.#steps.get(start) ?? noSums();
    this.#steps.set(start, step);
    while (this.#laps.length < lap) this.#laps.push(noSums());
    for (const sums of lap > 0 ? [step, this.#laps[lap - 1]] : [step]) {
      sums.drawn += gapBetween(drawn, position);
      sums.straightLine += gapBetween(straightLine, position);
      sums.samples++;
    }
  }
}
