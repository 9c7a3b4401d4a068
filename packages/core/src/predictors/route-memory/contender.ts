import { distance, dot, load, store, subtract, type Vec3, vec3 } from '../../math/vector.js';
import { Forecaster, frame, sums, terms } from './forecaster.js';
import type { Guide } from './guide.js';
import type { Present } from './present.js';
import { AXES, TERMS } from './terms.js';

/** A note holds the forecast, then for each axis its direction, its sum and its terms. */
const AXIS = 4 + TERMS;
const NOTE = 3 + AXES * AXIS;
export const NOTES = 8;

const [forecast, miss, direction] = [vec3(), vec3(), vec3()];

/** A forecaster with a record: it notes forecasts, and learns from them when their time has come. */
export class Contender {
  readonly forecaster: Forecaster;
  /** How well its guide fits the newest snapshot, and its part in the trajectory. Both run from 0 to 1. */
  fit = 0;
  share = 0;
  /** Its part far beyond the lead, as in a stall, where there is no record to go by. */
  farShare = 0;
  /** Its recent part of the error that it and plain reckoning made together: the sum, and the seconds summed. */
  blame = 0;
  blameSeconds = 0;
  private notes: Float32Array | undefined;
  private readonly noted: boolean[] = new Array(NOTES).fill(false);

  constructor(readonly guide: Guide) {
    this.forecaster = new Forecaster(guide);
  }

  prepare(present: Present): Guide {
    this.fit = present.speed > 0 ? this.forecaster.prepare(present) : 0;
    return this.guide;
  }

  /** Notes and writes the forecast for `t` seconds ahead, relative to `origin` so that single precision is enough. */
  note(slot: number, t: number, origin: Vec3, out: Vec3): void {
    this.noted[slot] = this.fit > 0;
    if (this.fit === 0) return;
    this.notes ??= new Float32Array(NOTES * NOTE);
    this.forecaster.forecast(t, 1, forecast);
    store(this.notes, slot * NOTE, subtract(out, forecast, origin));
    for (let axis = 0; axis < AXES; axis++) {
      const at = slot * NOTE + 3 + axis * AXIS;
      store(this.notes, at, frame[axis]);
      this.notes[at + 3] = sums[axis];
      for (let i = 0; i < TERMS; i++) this.notes[at + 4 + i] = terms[axis * TERMS + i];
    }
  }

  /** Learns from the true displacement. Returns the distance missed, or NaN if it made no forecast. */
  grade(slot: number, moved: Vec3, seconds: number, independence: number, floor: number): number {
    const { notes } = this;
    if (!notes || !this.noted[slot]) return Number.NaN;
    subtract(miss, moved, load(forecast, notes, slot * NOTE));
    for (let axis = 0; axis < AXES; axis++) {
      const at = slot * NOTE + 3 + axis * AXIS;
      const missed = dot(miss, load(direction, notes, at));
      this.forecaster.fits[axis].learn(notes, at + 4, notes[at + 3] + missed, missed, seconds, independence, floor);
    }
    return distance(moved, forecast);
  }
}
