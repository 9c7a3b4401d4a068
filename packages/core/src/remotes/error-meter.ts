// Notes what was drawn, and compares it with the truth when snapshots of that time arrive.

import { POSITION } from '../math/hermite.js';
import { motion } from '../math/motion.js';
import { clamp } from '../math/scalar.js';
import { distance, length, load, store, type Vec3, vec3 } from '../math/vector.js';
import type { SnapshotHistory } from './history.js';
import { field, type State } from './state.js';

const SLOTS = 2;
/** A slot holds a time, the position drawn then, and the age of what it was drawn from. */
const SLOT = 5;
const GRADES_AVERAGED = 12;

export const ERROR = field();
const UNSEEN_DISTANCE = field();
const GRADES = field();
const LAST_NOTED = field(1, -Infinity);
const FIRST_SLOT = field(SLOTS * SLOT, Infinity);
const END = FIRST_SLOT + SLOTS * SLOT;

const truth = motion();
const drawn = vec3();

export function confidence(state: State): number {
  if (state[GRADES] === 0) return 0.5;
  return state[ERROR] === 0 ? 1 : clamp(1 - state[ERROR] / state[UNSEEN_DISTANCE], 0, 1);
}

export function noteDrawn(state: State, time: number, position: Vec3, age: number): void {
  if (time - state[LAST_NOTED] < age / SLOTS) return;
  for (let at = FIRST_SLOT; at < END; at += SLOT) {
    if (state[at] < Infinity) continue;
    state[at] = state[LAST_NOTED] = time;
    store(state, at + POSITION, position);
    state[at + SLOT - 1] = Math.max(0, age);
    return;
  }
}

export function gradeDrawn(state: State, history: SnapshotHistory): void {
  for (let at = FIRST_SLOT; at < END; at += SLOT) {
    if (state[at] > history.time(0)) continue;
    if (history.sample(state[at], truth)) {
      const share = 1 / Math.min(++state[GRADES], GRADES_AVERAGED);
      const unseen = (length(truth.velocity) * state[at + SLOT - 1]) / 1000;
      state[ERROR] += (distance(load(drawn, state, at + POSITION), truth.position) - state[ERROR]) * share;
      state[UNSEEN_DISTANCE] += (unseen - state[UNSEEN_DISTANCE]) * share;
    }
    state[at] = Infinity;
  }
}

/** What was drawn before a teleport cannot be graded against what follows it. */
export function forgetDrawn(state: State): void {
  state.fill(Infinity, FIRST_SLOT, END);
  state[LAST_NOTED] = -Infinity;
}
