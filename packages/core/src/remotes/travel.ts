// Judges whether a body points where it goes, as a car does, or strafes or tumbles.
import { invert, quat, rotate } from '../math/quaternion.js';
import { uptake } from '../math/scalar.js';
import { dot, length, lerp, load, reject, scale, store, type Vec3, vec3 } from '../math/vector.js';
import type { Observation } from '../predictors/predictor.js';
import { field, type State } from './state.js';

/** The time over which the way that a body moves, in its own frame, is averaged. */
const TRAVEL_LIFE_MS = 2000;
/** That average is this long for a body that points where it goes, and shorter for one that strafes or tumbles. */
const STEADY_TRAVEL = 0.85;
/** Cosines: a change of direction by 45° is a corner, and one by over 120° is a reversal. */
const CORNER = 0.7;
const REVERSAL = -0.5;

/** The mean direction of travel in the body's frame. */
export const MEAN_TRAVEL = field(3);
/** On a straight, a body that never turns looks like a car. The last corner tells them apart. */
const TURNED_WITH_CORNER = field(1, 1);
const BEFORE_CORNER = field(3);
const BEFORE_CORNER_IN_BODY = field(3);

const inBody = vec3();
const mean = vec3();
const other = vec3();
const inverse = quat();

/** Takes a snapshot of a body that moves along the unit vector `direction`. Returns whether it follows its path. */
export function judgeTravel(
  state: State,
  { rotation, angularVelocity, sent }: Observation,
  direction: Vec3,
  forward: Vec3,
  elapsed: number,
): boolean {
  rotate(inBody, direction, invert(inverse, rotation));
  const isSpinning = sent.angularVelocity && length(angularVelocity) > 0;
  // On first sight, only a body that faces its way is taken for a vehicle.
  if (length(load(mean, state, MEAN_TRAVEL)) > 0) lerp(mean, mean, inBody, uptake(elapsed, TRAVEL_LIFE_MS));
  else scale(mean, inBody, dot(inBody, forward) > STEADY_TRAVEL && !isSpinning ? 1 : 0.6);
  store(state, MEAN_TRAVEL, mean);
  judgeCorner(state, direction, elapsed > 0);
  // A body that spins by whole turns between snapshots looks steady in each.
  const whirls = (length(reject(other, angularVelocity, direction)) * Math.min(elapsed, 1000)) / 1000 > Math.PI;
  return state[TURNED_WITH_CORNER] > 0 && !whirls && length(mean) > STEADY_TRAVEL && dot(inBody, mean) > 0.5;
}

function judgeCorner(state: State, direction: Vec3, continues: boolean): void {
  const agreement = dot(direction, load(other, state, BEFORE_CORNER));
  if (continues && agreement > CORNER) return;
  if (continues && agreement > REVERSAL && length(other) > 0) {
    state[TURNED_WITH_CORNER] = Number(dot(inBody, load(other, state, BEFORE_CORNER_IN_BODY)) > (1 + agreement) / 2);
  }
  store(state, BEFORE_CORNER, direction);
  store(state, BEFORE_CORNER_IN_BODY, inBody);
}
