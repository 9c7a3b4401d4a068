import type { Guide } from './guide.js';
import { frame } from './probe.js';
import { Table, terms } from './terms.js';

/** The evidence is forgotten over this many seconds, so the fit follows a change of driver or of mood. */
const EVIDENCE_LIFE = 100;
const MISS_LIFE = 10;
/** However large a term is beside the misses, its prior counts for this many observations. */
const PRIOR_OBSERVATIONS = 4;

export const NOTES = 8;
/** A note holds a forecast's terms and sums, then its axes. */
const AXES = Table.Size + 3;
const NOTE = AXES + 9;
/** For each weight, its term's products with the others on its axis, and then with the target. */
const TERMS = Table.Size / 3;
const ROW = TERMS + 1;

/** What a forecast is graded by: the vector by which it missed, and the three numbers below. */
export const lesson = new Float64Array(6);
/** The seconds since the forecast before it. */
export const SECONDS = 3;
/** The share of it that the ones before it did not already tell. */
export const INDEPENDENCE = 4;
/** A miss too small to mean anything. */
export const FLOOR = 5;

/** On one axis: the terms that have ever been other than 0, their noted values, and their weights. */
const active = new Int32Array(TERMS);
const values = new Float64Array(TERMS);
const held = new Float64Array(TERMS);

/**
 * Robust ridge regression on each axis, one forecast at a time. The weights start at their priors, and leave them as
 * far as the evidence warrants. It works in multiples of its own mean miss, so it has no unit.
 */
export class Fit {
  readonly weights: Float32Array;
  readonly #products = new Float32Array(Table.Size * ROW);
  readonly #notes = new Float32Array(NOTES * NOTE);
  readonly #misses = new Float64Array(3);
  #observations = 0;
  #seconds = 0;

  constructor(priors: Float32Array) {
    this.weights = priors.slice();
  }

  /** Keeps the workings of the latest forecast. */
  note(slot: number): void {
    const notes = this.#notes;
    for (let i = 0; i < AXES; i++) notes[slot * NOTE + i] = terms[i];
    for (let i = 0; i < 9; i++) notes[slot * NOTE + AXES + i] = frame[i];
  }

  /** Learns the `lesson` of a noted forecast. */
  learn(slot: number, { priors, doubts }: Guide): void {
    const { weights } = this;
    const products = this.#products;
    const notes = this.#notes;
    const misses = this.#misses;
    const note = slot * NOTE;
    const keep = 1 - lesson[SECONDS] / EVIDENCE_LIFE;
    this.#seconds = Math.min(this.#seconds + lesson[SECONDS], MISS_LIFE);
    this.#observations = this.#observations * keep + lesson[INDEPENDENCE];
    let sum = 0;
    const hold = PRIOR_OBSERVATIONS / this.#observations;
    for (let axis = 0; axis < 3; axis++) {
      const at = note + AXES + 3 * axis;
      const miss = lesson[0] * notes[at] + lesson[1] * notes[at + 1] + lesson[2] * notes[at + 2];
      misses[axis] += ((Math.abs(miss) - misses[axis]) * lesson[SECONDS]) / this.#seconds;
      const usual = Math.max(misses[axis], lesson[FLOOR]);
      // Weighing by 1 / |miss| minimises the mean distance, so that one crash does not spoil the fit.
      const weight = lesson[INDEPENDENCE] / (usual * Math.max(Math.abs(miss), usual / 2));
      sum += usual;
      if (!(weight < Infinity)) continue;
      let count = 0;
      for (let term = 0, i = axis; term < TERMS; term++, i += 3) {
        if (notes[note + i] === 0 && products[i * ROW + term] === 0) continue;
        values[count] = notes[note + i];
        held[count] = weights[i];
        active[count++] = term;
      }
      const target = notes[note + Table.Sums + axis] + miss;
      // One Gauss-Seidel sweep keeps up, as the system changes little from one forecast to the next.
      for (let a = 0; a < count; a++) {
        const i = 3 * active[a] + axis;
        const row = i * ROW;
        const term = values[a] * weight;
        let pull = products[row + TERMS] * keep + term * target;
        products[row + TERMS] = pull;
        for (let b = 0; b < count; b++) {
          const product = products[row + active[b]] * keep + term * values[b];
          products[row + active[b]] = product;
          pull -= product * held[b];
        }
        const square = products[row + active[a]];
        const stiffness = 1 / (doubts[i] * doubts[i]) + hold * square;
        held[a] += (pull + stiffness * (priors[i] - held[a])) / (square + stiffness);
        weights[i] = held[a];
        sum += weights[i];
      }
    }
    if (Number.isFinite(sum)) return;
    weights.set(priors);
    products.fill(0);
    misses.fill(0);
  }

  /** Keeps only a share of the evidence. */
  forget(share: number): void {
    const products = this.#products;
    for (let i = 0; i < products.length; i++) products[i] *= share;
  }
}
