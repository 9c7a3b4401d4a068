import { copyQuat, quat, turnBetween } from '../../math/quaternion.js';
import { clamp, uptake } from '../../math/scalar.js';
import { addScaled, copy, dot, length, lerp, rate, scale, type Vec3, vec3, zero } from '../../math/vector.js';
import type { History, Observation } from '../../types/predictor.js';

const PEAK_STEP = 0.2;
const AGILITY_LIFE_MS = 15_000;
/** The snapshots over which the persistence of acceleration is judged. */
const PERSISTENCE_SNAPSHOTS = 20;

const earlier = vec3();
const later = vec3();
const reading = vec3();
const change = vec3();

/** Writes the mean velocity over about that many intervals, and returns the ms that it spans. */
function chord(out: Vec3, { time, position }: Observation, history: History, intervals: number): number {
  const from = Math.min(history.indexAt(time - intervals * history.interval), history.length - 1);
  const span = Math.max(time - history.time(from), 1e-3);
  rate(out, history.position(from, earlier), position, span / 1000);
  return span;
}

/** Fills in what a snapshot lacks from the ones before it. */
export class Estimator {
  /** The mean size of recent acceleration, and the size that it exceeds about one time in fifty. */
  agility = 0;
  peakAgility = 0;
  /** The newest rotation sent. */
  readonly rotation = quat();
  #rotationTime = Number.NaN;
  #agilityKnownFor = 0;
  /** The last velocity as sent, or else as the chord between two positions; when that held; and its rate of change. */
  readonly #reading = vec3();
  #readingTime = Number.NaN;
  readonly #change = vec3();
  /** Running sums of each change times the last, and of their squares. */
  #changeProduct = 0;
  #changeSquare = 0;

  /** Completes the newest snapshot, before it joins the history. */
  complete(observation: Observation, history: History): void {
    if (history.length === 0) {
      this.#readingTime = this.#rotationTime = Number.NaN;
      zero(this.#change);
    }
    if (observation.sent.velocity || history.length > 0) this.#completeMotion(observation, history);
    this.#completeSpin(observation);
  }

  /** A late snapshot has neighbours on both sides. */
  completeLate({ time, velocity, rotation, sent }: Observation, history: History): void {
    if (!sent.rotation) copyQuat(rotation, this.rotation);
    if (sent.velocity || history.length < 2) return;
    const before = clamp(history.indexAt(time), 1, history.length - 1);
    const seconds = (history.time(before - 1) - history.time(before)) / 1000;
    rate(velocity, history.position(before, earlier), history.position(before - 1, later), seconds);
  }

  #completeMotion(observation: Observation, history: History): void {
    const { time, velocity, acceleration, sent } = observation;
    const span = sent.velocity ? 0 : chord(reading, observation, history, 0.5);
    if (sent.velocity) copy(reading, velocity);
    const elapsed = time - span / 2 - this.#readingTime;
    if (elapsed > 0) {
      rate(change, this.#reading, reading, Math.max(elapsed, history.interval / 2) / 1000);
      this.#learnAgility(length(change), elapsed);
    } else zero(change);
    const persistence = this.#learnPersistence(change);
    if (!sent.acceleration) scale(acceleration, change, Math.max(0, persistence));
    if (!sent.velocity && length(reading) > 0) {
      // A chord tells the velocity of half a step ago. Bring clean data up to date, and average noisy data.
      addScaled(velocity, reading, acceleration, span / 2000);
      if (persistence < 0) {
        chord(later, observation, history, 3.5);
        lerp(velocity, velocity, later, Math.min(1, -1.5 * persistence));
      }
      if (dot(velocity, reading) < 0) zero(velocity);
    }
    copy(this.#reading, reading);
    this.#readingTime = time - span / 2;
  }

  #learnAgility(size: number, elapsed: number): void {
    this.agility += (size - this.agility) * uptake(elapsed, this.#agilityKnownFor);
    const nudge = size > this.peakAgility ? 1 + PEAK_STEP : 1 - PEAK_STEP / 50;
    this.peakAgility = Math.max(this.agility, this.peakAgility * nudge);
    this.#agilityKnownFor = Math.min(this.#agilityKnownFor + elapsed, AGILITY_LIFE_MS);
  }

  /** Returns how much of one change of velocity recurs in the next: near 1 for smooth motion, below 0 for noise. */
  #learnPersistence(newest: Vec3): number {
    const keep = 1 - 1 / PERSISTENCE_SNAPSHOTS;
    const last = this.#change;
    const square = dot(last, last);
    if (square > 0) {
      this.#changeProduct = this.#changeProduct * keep + dot(newest, last);
      this.#changeSquare = this.#changeSquare * keep + (dot(newest, newest) + square) / 2;
    }
    copy(last, newest);
    return this.#changeSquare > 0 ? this.#changeProduct / this.#changeSquare : 0;
  }

  #completeSpin({ time, rotation, angularVelocity, sent }: Observation): void {
    if (!sent.rotation) {
      copyQuat(rotation, this.rotation);
      return;
    }
    const elapsed = time - this.#rotationTime;
    if (!sent.angularVelocity && elapsed > 1e-3) {
      scale(angularVelocity, turnBetween(angularVelocity, this.rotation, rotation), 1000 / elapsed);
    }
    copyQuat(this.rotation, rotation);
    this.#rotationTime = time;
  }
}
