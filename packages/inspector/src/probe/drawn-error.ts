import type { Vec3 } from '@ghostline/core';
import { distance, type EntityContext } from '@ghostline/core/internal/inspection';
import { type DrawnSample, ErrorMeter, TruePath, type TrueSample } from '../error/index.js';
import { mean, WINDOW } from './arrivals.js';

const SAMPLES_KEPT = 128;
/** Snapshots further apart than this many ms tell too little of the way between them. */
const WIDEST_GAP = 1500;

interface Drawn extends DrawnSample {
  position: Vec3;
}

/** How far one entity was lately drawn from the path of its snapshots. Times are on the clock of those. */
export class DrawnError {
  #path = new TruePath(SAMPLES_KEPT, WIDEST_GAP);
  #scores: { at: number; distance: number }[] = [];
  #now = 0;
  #drawnTime = 0;
  readonly #meter = new ErrorMeter<TrueSample, Drawn>(({ position }, truth) => {
    this.wrapping.unwrap(position, truth.position);
    this.#scores.push({ at: this.#now, distance: distance(position, truth.position) });
  });

  constructor(private readonly wrapping: EntityContext['world']['wrapping']) {}

  get mean(): number | undefined {
    return mean(this.#scores.map((score) => score.distance));
  }

  /** Starts a path on a new clock. */
  restart(): void {
    this.#path = new TruePath(SAMPLES_KEPT, WIDEST_GAP);
    this.#meter.clear();
  }

  addTruth(time: number, { x, y, z }: Vec3, resets: number): void {
    const position = { x, y, z };
    this.wrapping.unwrap(position, this.#path.newest?.position ?? position);
    this.#path.add({ time, position, resets });
  }

  /** It keeps `position`. */
  addDrawn(time: number, position: Vec3, resets: number): void {
    this.#drawnTime = time;
    this.#meter.add({ path: this.#path, time, position, resets });
  }

  /** Scores what it now can. `now` is on the game's clock. */
  settle(now: number): void {
    this.#now = now;
    this.#meter.settle(this.#drawnTime);
    this.#scores = this.#scores.filter(({ at }) => Math.abs(now - at) <= WINDOW);
  }
}
