// Fills in what a snapshot lacks from the ones before it.
import { loadQuat, quat, storeQuat, turnBetween } from '../math/quaternion.js';
import { clamp, uptake } from '../math/scalar.js';
import {
  addScaled,
  copy,
  distance,
  dot,
  length,
  lerp,
  load,
  rate,
  scale,
  store,
  type Vec3,
  vec3,
  zero,
} from '../math/vector.js';
import type { Observation } from '../types/predictor.js';
import type { SnapshotHistory } from './history.js';
import { Frame, field, type State } from './state.js';

/** A step this many times longer than the entity's top speed allows is a teleport that nobody declared. */
const JUMP_FACTOR = 10;
const SNAPSHOTS_TO_KNOW_SPEED = 5;
const TOP_SPEED_LIFE_MS = 30_000;
const PEAK_STEP = 0.2;
const AGILITY_LIFE_MS = 15_000;
/** The snapshots over which the persistence of acceleration is judged. */
const PERSISTENCE_SNAPSHOTS = 20;

/** The mean size of recent acceleration, and the size that it exceeds about one time in fifty. */
export const AGILITY = field();
export const PEAK_AGILITY = field();
const AGILITY_KNOWN_FOR = field();
const TOP_SPEED = field();
/** The last velocity as sent, or else as the chord between two positions, and when that held. */
const READING = field(3);
const READING_TIME = field();
const CHANGE = field(3);
const CHANGE_PRODUCT = field();
const CHANGE_SQUARE = field();
const ROTATION_TIME = field();
/** Where the entity was before its newest snapshot, if that was an undeclared jump. */
const JUMPED_FROM = field(3);
const JUMP_TIME = field(1, Number.NaN);

const earlier = vec3();
const later = vec3();
const reading = vec3();
const change = vec3();
const lastRotation = quat();

/** Whether the newest snapshot is a teleport that nobody declared. */
export function judgeJump(state: State, { time, position, velocity }: Observation, history: SnapshotHistory): boolean {
  const step = distance(position, history.position(0, earlier));
  // One wild position is two jumps: there, and back.
  if (history.time(0) === state[JUMP_TIME]) {
    return step > JUMP_FACTOR * distance(position, load(later, state, JUMPED_FROM));
  }
  if (history.length < SNAPSHOTS_TO_KNOW_SPEED || state[TOP_SPEED] === 0) return false;
  const seconds = Math.max(time - history.time(0), history.interval) / 1000;
  if (step <= JUMP_FACTOR * Math.max(state[TOP_SPEED], length(velocity)) * seconds) return false;
  store(state, JUMPED_FROM, earlier);
  state[JUMP_TIME] = time;
  return true;
}

/** Completes the newest snapshot, before it joins the history. */
export function complete(state: State, observation: Observation, history: SnapshotHistory): void {
  if (history.length === 0) {
    state[READING_TIME] = state[ROTATION_TIME] = Number.NaN;
    store(state, CHANGE, zero(change));
  }
  if (observation.sent.velocity || history.length > 0) completeMotion(state, observation, history);
  completeSpin(state, observation);
}

/** A late snapshot has neighbours on both sides. */
export function completeLate(state: State, observation: Observation, history: SnapshotHistory): void {
  const { time, velocity, rotation, sent } = observation;
  if (!sent.rotation) loadQuat(rotation, state, Frame.Rotation);
  if (sent.velocity || history.length < 2) return;
  const before = clamp(history.indexAt(time), 1, history.length - 1);
  const seconds = (history.time(before - 1) - history.time(before)) / 1000;
  rate(velocity, history.position(before, earlier), history.position(before - 1, later), seconds);
}

function completeMotion(state: State, observation: Observation, history: SnapshotHistory): void {
  const { time, position, velocity, acceleration, sent } = observation;
  const span = history.length > 0 ? chord(reading, observation, history, 0.5) : 0;
  const chordSpeed = span > 0 ? length(reading) : 0;
  const readingTime = sent.velocity ? time : time - span / 2;
  if (sent.velocity) copy(reading, velocity);

  const elapsed = readingTime - state[READING_TIME];
  if (elapsed > 0) judgeAgility(state, elapsed, history);
  else zero(change);
  const persistence = judgePersistence(state);
  if (!sent.acceleration) scale(acceleration, change, Math.max(0, persistence));
  const speed = length(reading);
  if (!sent.velocity && speed > 0) {
    // A chord tells the velocity of half a step ago. Bring clean data up to date, and average noisy data.
    addScaled(velocity, reading, acceleration, span / 2000);
    if (persistence < 0) {
      chord(later, observation, history, 3.5);
      lerp(velocity, velocity, later, Math.min(1, -1.5 * persistence));
    }
    if (dot(velocity, reading) < 0) zero(velocity);
  }

  const isMoving = speed > 0 || (span > 0 && distance(position, history.position(0, earlier)) > 0);
  const faded = state[TOP_SPEED] * (1 - (elapsed > 0 && isMoving ? uptake(elapsed, TOP_SPEED_LIFE_MS) : 0));
  state[TOP_SPEED] = Math.max(faded, speed, chordSpeed);
  store(state, READING, reading);
  state[READING_TIME] = readingTime;
}

/** Writes the mean velocity over about that many intervals, and returns the ms that it spans. */
function chord(out: Vec3, { time, position }: Observation, history: SnapshotHistory, intervals: number): number {
  const from = Math.min(history.indexAt(time - intervals * history.interval), history.length - 1);
  const span = Math.max(time - history.time(from), 1e-3);
  rate(out, history.position(from, earlier), position, span / 1000);
  return span;
}

/** Also sets `change`. */
function judgeAgility(state: State, elapsed: number, { interval }: SnapshotHistory): void {
  const size = length(rate(change, load(change, state, READING), reading, Math.max(elapsed, interval / 2) / 1000));
  state[AGILITY] += (size - state[AGILITY]) * uptake(elapsed, state[AGILITY_KNOWN_FOR]);
  const nudge = size > state[PEAK_AGILITY] ? 1 + PEAK_STEP : 1 - PEAK_STEP / 50;
  state[PEAK_AGILITY] = Math.max(state[AGILITY], state[PEAK_AGILITY] * nudge);
  state[AGILITY_KNOWN_FOR] = Math.min(state[AGILITY_KNOWN_FOR] + elapsed, AGILITY_LIFE_MS);
}

/** How much of one change of velocity recurs in the next: near 1 for smooth motion, below 0 for noise. */
function judgePersistence(state: State): number {
  const keep = 1 - 1 / PERSISTENCE_SNAPSHOTS;
  const square = dot(load(earlier, state, CHANGE), earlier);
  if (square > 0) {
    state[CHANGE_PRODUCT] = state[CHANGE_PRODUCT] * keep + dot(change, earlier);
    state[CHANGE_SQUARE] = state[CHANGE_SQUARE] * keep + (dot(change, change) + square) / 2;
  }
  store(state, CHANGE, change);
  return state[CHANGE_SQUARE] > 0 ? state[CHANGE_PRODUCT] / state[CHANGE_SQUARE] : 0;
}

function completeSpin(state: State, { time, rotation, angularVelocity, sent }: Observation): void {
  loadQuat(sent.rotation ? lastRotation : rotation, state, Frame.Rotation);
  if (!sent.rotation) return;
  const elapsed = time - state[ROTATION_TIME];
  if (!sent.angularVelocity && elapsed > 1e-3) {
    scale(angularVelocity, turnBetween(angularVelocity, lastRotation, rotation), 1000 / elapsed);
  }
  storeQuat(state, Frame.Rotation, rotation);
  state[ROTATION_TIME] = time;
}
