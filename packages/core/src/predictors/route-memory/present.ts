// What is known of an entity at its newest snapshot, in the terms that guides compare themselves with.

import { clamp, uptake } from '../../math/scalar.js';
import {
  addScaled,
  cross,
  dot,
  length,
  lerp,
  load,
  normalize,
  rate,
  scale,
  set,
  store,
  subtract,
  type Vec3,
  vec3,
} from '../../math/vector.js';
import type { History, Observation } from '../predictor.js';
import { Now, Reading } from './places.js';
import { kept, work } from './workspace.js';

/** How far back readings are taken, in ms: one step ago, and far enough for noise to average out. */
const STEP_BACK_MS = 40;
const STEPS_BACK_MS = 270;
/** In seconds: no game steps so finely that its velocities trail by less. */
const LEAST_LAG = 0.002;
const TYPICAL_SPEED_LIFE = 8;
const PLANE_LIFE = 60;
/** A sent speed this many times what the last one and the positions show is a glitch, until another confirms it. */
const GLITCH = 1.4;

const TURNS = kept(3);
const LAG_PRODUCT = kept();
const LAG_SQUARE = kept();

export const position = vec3();
export const velocity = vec3();
export const direction = vec3();
/** The normal of the plane in which the entity mostly turns. Learned, so that no axis need be named. */
export const normal = vec3();

const a = vec3();
const b = vec3();
const c = vec3();

/** Over half a second, a guide has no time for its next move, nor its passes to differ much. */
export const isLeadShort = (): boolean => work[Now.Lead] < 0.5;

export const middleOf = (reading: number): number => (work[reading + Reading.From] + work[reading + Reading.To]) / 2;

export function observePresent(observation: Observation, history: History): void {
  const { time, age, teleport, sent } = observation;
  const elapsed = teleport ? 0 : (time - work[Now.Time]) / 1000;
  const typical = work[Now.TypicalSpeed];
  work[Now.Elapsed] = elapsed;
  work[Now.Time] = time;
  work[Now.Lead] = clamp(age + Math.min(history.interval, 500) / 2, 50, 10_000) / 1000;
  if (sent.velocity && history.length > 1) readChord(Now.Chord, history, 0);
  else work[Now.Chord + Reading.From] = 0;
  const known = Math.max(work[Now.Speed], length(load(a, work, Now.Chord)), typical);
  const wasCruising = history.length > 8 && work[Now.Speed] > 0.7 * typical;
  const claimed = length(observation.velocity);
  const speed = sent.velocity && wasCruising && claimed > GLITCH * known ? known : claimed;
  work[Now.Speed] = speed;
  work[Now.TypicalSpeed] +=
    (speed - typical) * (typical > 0 ? uptake(elapsed, speed > 1.3 * typical ? 1 : TYPICAL_SPEED_LIFE) : 1);

  const lag = sent.velocity ? judgeLag(history) : 0;
  for (let at = Now.Latest, index = 0; at <= Now.Oldest; at += Reading.Size) {
    if (at > Now.Latest) index = indexBefore(history, index, at === Now.Last ? STEP_BACK_MS : STEPS_BACK_MS);
    if (sent.velocity || history.length < 2) {
      history.velocity(index, a);
      store(work, at, at === Now.Latest && speed < claimed ? scale(a, a, speed / claimed) : a);
      work[at + Reading.From] = work[at + Reading.To] = (history.time(index) - time) / 1000 - lag;
    } else readChord(at, history, Math.min(index, history.length - 2));
  }

  cross(c, load(a, work, Now.Oldest), load(b, work, Now.Latest));
  scale(a, load(a, work, TURNS), 1 - uptake(elapsed, PLANE_LIFE));
  store(work, TURNS, addScaled(a, a, c, dot(c, a) < 0 ? -elapsed : elapsed));
}

/** Sets this file's vectors, for the tracker in the workspace. */
export function recallPresent(history: History): void {
  history.position(0, position);
  normalize(direction, history.velocity(0, direction));
  scale(velocity, direction, work[Now.Speed]);
  if (normalize(normal, load(normal, work, TURNS)) === 0) anyPerpendicular(normal, direction);
}

/** Writes some unit vector at right angles to the unit vector `along`. */
export function anyPerpendicular(out: Vec3, along: Vec3): void {
  const isAlongX = Math.abs(along.x) >= 0.5;
  normalize(out, cross(out, set(out, isAlongX ? 0 : 1, isAlongX ? 1 : 0, 0), along));
}

/** The first snapshot after `index` that is at least that old, or else the oldest. */
function indexBefore(history: History, index: number, ms: number): number {
  let found = Math.min(index + 1, history.length - 1);
  while (found < history.length - 1 && history.time(0) - history.time(found) < ms) found++;
  return found;
}

function readChord(at: number, history: History, index: number): void {
  const older = indexBefore(history, index, history.time(0) - history.time(index) + STEP_BACK_MS);
  work[at + Reading.From] = (history.time(older) - history.time(0)) / 1000;
  work[at + Reading.To] = (history.time(index) - history.time(0)) / 1000;
  store(
    work,
    at,
    rate(a, history.position(older, a), history.position(index, b), work[at + Reading.To] - work[at + Reading.From]),
  );
}

/** Many games send the velocity of the step just ended. Chords show by how many seconds it trails. */
function judgeLag(history: History): number {
  const seconds = history.length > 1 ? (history.time(0) - history.time(1)) / 1000 : Infinity;
  if (seconds < 0.25) {
    rate(c, history.position(1, a), history.position(0, b), seconds);
    subtract(c, c, lerp(a, history.velocity(0, a), history.velocity(1, b), 0.5));
    rate(a, b, history.velocity(0, a), seconds);
    work[LAG_PRODUCT] = work[LAG_PRODUCT] * 0.99 + dot(c, a);
    work[LAG_SQUARE] = work[LAG_SQUARE] * 0.99 + dot(a, a);
  }
  const lag = work[LAG_PRODUCT] / work[LAG_SQUARE];
  return Math.abs(lag) > LEAST_LAG ? clamp(lag, -0.1, 0.1) : 0;
}
