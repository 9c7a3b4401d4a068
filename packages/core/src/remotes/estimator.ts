import { copyQuat, quat, turnBetween } from '../math/quaternion.js';
import { clamp, uptake } from '../math/scalar.js';
import { addScaled, copy, distance, dot, length, lerp, rate, scale, type Vec3, vec3, zero } from '../math/vector.js';
import type { Observation } from '../predictors/predictor.js';
import type { SnapshotHistory } from './history.js';

/** A step this many times longer than the entity's top speed allows is a teleport that nobody declared. */
const JUMP_FACTOR = 10;
const SNAPSHOTS_TO_KNOW_SPEED = 5;
const TOP_SPEED_LIFE_MS = 30_000;
const PEAK_STEP = 0.2;
const AGILITY_LIFE_MS = 15_000;
/** The snapshots over which the persistence of acceleration is judged. */
const PERSISTENCE_SNAPSHOTS = 20;

const earlier = vec3();
const later = vec3();
const reading = vec3();
const change = vec3();

/** Fills in what a snapshot lacks from the ones before it. */
export class Estimator {
  /** The mean size of recent acceleration. */
  agility = 0;
  /** The size that it exceeds about one time in fifty. */
  peakAgility = 0;
  private agilityKnownFor = 0;
  private topSpeed = 0;
  /** The last velocity as sent, or else as the chord between two positions, and when that held. */
  private readonly reading = vec3();
  private readingTime = Number.NaN;
  private readonly change = vec3();
  private changeProduct = 0;
  private changeSquare = 0;
  private readonly rotation = quat();
  private rotationTime = Number.NaN;
  /** Where the entity was before its newest snapshot, if that was an undeclared jump. */
  private readonly jumpedFrom = vec3();
  private jumpTime = Number.NaN;

  /** Whether the newest snapshot is a teleport that nobody declared. */
  judgeJump({ time, position, velocity }: Observation, history: SnapshotHistory): boolean {
    const step = distance(position, history.position(0, earlier));
    // One wild position is two jumps: there, and back.
    if (history.time(0) === this.jumpTime) return step > JUMP_FACTOR * distance(position, this.jumpedFrom);
    if (history.length < SNAPSHOTS_TO_KNOW_SPEED || this.topSpeed === 0) return false;
    const seconds = Math.max(time - history.time(0), history.interval) / 1000;
    const reach = Math.max(this.topSpeed, length(velocity)) * seconds;
    if (step <= JUMP_FACTOR * reach) return false;
    copy(this.jumpedFrom, earlier);
    this.jumpTime = time;
    return true;
  }

  /** Completes the newest snapshot, before it joins the history. */
  complete(observation: Observation, history: SnapshotHistory): void {
    if (history.length === 0) {
      this.readingTime = this.rotationTime = Number.NaN;
      zero(this.change);
    }
    this.completeMotion(observation, history);
    this.completeSpin(observation);
  }

  /** A late snapshot has neighbours on both sides. */
  completeLate({ time, velocity, rotation, sent }: Observation, history: SnapshotHistory): void {
    if (!sent.rotation) copyQuat(rotation, this.rotation);
    if (sent.velocity || history.length < 2) return;
    const before = clamp(history.indexAt(time), 1, history.length - 1);
    const seconds = (history.time(before - 1) - history.time(before)) / 1000;
    rate(velocity, history.position(before, earlier), history.position(before - 1, later), seconds);
  }

  private completeMotion(observation: Observation, history: SnapshotHistory): void {
    const { time, position, velocity, acceleration, sent } = observation;
    if (!sent.velocity && history.length === 0) return;
    let readingTime = time;
    if (sent.velocity) copy(reading, velocity);
    else readingTime = time - this.chord(reading, observation, history, 0.5) / 2;

    const elapsed = readingTime - this.readingTime;
    if (elapsed > 0) rate(change, this.reading, reading, Math.max(elapsed, history.interval / 2) / 1000);
    else zero(change);
    if (elapsed > 0) {
      this.agility += (length(change) - this.agility) * uptake(elapsed, this.agilityKnownFor);
      const nudge = length(change) > this.peakAgility ? 1 + PEAK_STEP : 1 - PEAK_STEP / 50;
      this.peakAgility = Math.max(this.agility, this.peakAgility * nudge);
      this.agilityKnownFor = Math.min(this.agilityKnownFor + elapsed, AGILITY_LIFE_MS);
    }
    const persistence = this.judgePersistence();
    if (!sent.acceleration) scale(acceleration, change, Math.max(0, persistence));
    const speed = length(reading);
    if (!sent.velocity && speed > 0) {
      // A chord tells the velocity of half a step ago. Bring clean data up to date, and average noisy data.
      addScaled(velocity, reading, acceleration, (time - readingTime) / 1000);
      if (persistence < 0) {
        this.chord(later, observation, history, 3.5);
        lerp(velocity, velocity, later, Math.min(1, -1.5 * persistence));
      }
      if (dot(velocity, reading) < 0) zero(velocity);
    }

    const isMoving = speed > 0 || (history.length > 0 && distance(position, history.position(0, earlier)) > 0);
    const faded = this.topSpeed * (1 - (elapsed > 0 && isMoving ? uptake(elapsed, TOP_SPEED_LIFE_MS) : 0));
    if (history.length > 0) this.chord(later, observation, history, 0.5);
    this.topSpeed = Math.max(faded, speed, history.length > 0 ? length(later) : 0);
    copy(this.reading, reading);
    this.readingTime = readingTime;
  }

  /** Writes the mean velocity over about that many intervals, and returns the ms that it spans. */
  private chord(out: Vec3, { time, position }: Observation, history: SnapshotHistory, intervals: number): number {
    const from = Math.min(history.indexAt(time - intervals * history.interval), history.length - 1);
    const span = Math.max(time - history.time(from), 1e-3);
    rate(out, history.position(from, earlier), position, span / 1000);
    return span;
  }

  /** How much of one change of velocity recurs in the next: near 1 for smooth motion, below 0 for noise. */
  private judgePersistence(): number {
    const keep = 1 - 1 / PERSISTENCE_SNAPSHOTS;
    if (dot(this.change, this.change) > 0) {
      this.changeProduct = this.changeProduct * keep + dot(change, this.change);
      this.changeSquare = this.changeSquare * keep + (dot(change, change) + dot(this.change, this.change)) / 2;
    }
    copy(this.change, change);
    return this.changeSquare > 0 ? this.changeProduct / this.changeSquare : 0;
  }

  private completeSpin({ time, rotation, angularVelocity, sent }: Observation): void {
    if (!sent.rotation) {
      copyQuat(rotation, this.rotation);
      return;
    }
    if (!sent.angularVelocity && time - this.rotationTime > 1e-3) {
      scale(angularVelocity, turnBetween(angularVelocity, this.rotation, rotation), 1000 / (time - this.rotationTime));
    }
    copyQuat(this.rotation, rotation);
    this.rotationTime = time;
  }
}
