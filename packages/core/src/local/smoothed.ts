import { mix, type Placement, placement } from '../math/placement.js';
import { distance } from '../math/vector.js';
import { Correction, CRITICAL_SPRING, type Spring } from './correction.js';

/** How corrections are drawn, as the options of those names say. */
export interface Smoothing {
  tickLength: number;
  smoothing: number;
  snapDistance: number;
}

/** Where one predicted body is drawn. A correction leaves alone what has been drawn, so nothing on screen jumps. */
export class Smoothed {
  predicted: Placement;
  drawn: Placement;
  drawnBefore: Placement;
  readonly #correction: Correction;
  readonly #options: Smoothing;

  constructor(start: Placement, options: Smoothing, spring: Spring = CRITICAL_SPRING) {
    this.predicted = this.drawn = this.drawnBefore = start;
    this.#correction = new Correction(options.smoothing, spring);
    this.#options = options;
  }

  /** Takes the prediction for the next tick. */
  advance(next: Placement): void {
    const jumps = this.#isFar(next);
    this.predicted = next;
    this.drawnBefore = this.drawn;
    this.drawn = this.#correction.advance(next, this.#options.tickLength);
    if (jumps) this.snap();
  }

  /**
   * Takes a new prediction for the same tick. With `undrawn`, the ms up to that tick that are not on screen yet, the
   * correction starts that much earlier.
   */
  correct(corrected: Placement, undrawn?: number): void {
    const [jumps, mistaken] = [this.#isFar(corrected), this.predicted];
    this.predicted = corrected;
    this.#correction.span(corrected, this.drawn);
    if (jumps) this.snap();
    else if (undrawn !== undefined) {
      this.#correction.start(corrected, mistaken, undrawn);
      if (undrawn > 0) this.drawn = this.#correction.advance(corrected, 0);
    }
  }

  /** Moves on by ticks that were not predicted, carrying the motion along so that it is not taken for an error. */
  coast(ticks: number): void {
    const ahead = (by: number): Placement => mix(placement(), this.drawnBefore, this.drawn, by + 1);
    [this.drawnBefore, this.drawn] = [ahead(ticks - 1), ahead(ticks)];
    this.predicted = this.drawn;
  }

  snap(): void {
    this.#correction.clear();
    this.drawn = this.drawnBefore = this.predicted;
  }

  #isFar({ position }: Placement): boolean {
    return distance(position, this.predicted.position) > this.#options.snapDistance;
  }
}
