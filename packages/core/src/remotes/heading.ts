// Predicts rotation. A body that has been pointing where it goes turns with its predicted path. Whatever spin that does
// not explain carries on for as long as such spin has lasted before: for ever on a wheel, briefly in a skid.
import { loadQuat, multiply, type Quat, quat, rotate } from '../math/quaternion.js';
import { uptake } from '../math/scalar.js';
import { copy, distance, dot, length, load, normalize, reject, scale, store, type Vec3, vec3 } from '../math/vector.js';
import type { Observation } from '../predictors/predictor.js';
import { Frame, field, type State } from './state.js';
import { arc, steer } from './steering.js';
import { judgeTravel, MEAN_TRAVEL } from './travel.js';
import type { World } from './world.js';

/** The time over which a speed is remembered. */
const SPEED_LIFE_MS = 2000;
/** A skid is over in about this long, and the body is back in line with its path. */
const SLIP_LIFE_MS = 600;
const SPIN_JUDGING_MS = 1500;
/** Below this share of its recent speed, the direction of travel says little about the heading. */
const CREEP = 0.05;
/** A body whose own up has lately been this far from the world's (a cosine: 60°) is not bound to the ground. */
const STEEP = 0.5;
const AEROBATIC_MS = 10_000;
/** The cosine, with up or down, of a direction that has no heading. */
const UPRIGHT = 0.99;

const SPIN = field(3);
const SPIN_SIZE = field();
const SPIN_CHANGE = field();
/** The body's usual direction of travel, in the world's frame at the last snapshot. */
const ALIGNED = field(3);

const direction = vec3();
const from = vec3();
const spin = vec3();
const turn = quat();

export function observeHeading(state: State, observation: Observation, world: World, faceTravel: boolean): void {
  const { time, velocity, rotation, sent, teleport } = observation;
  if (state[Frame.HasRotation] && !sent.rotation && !teleport) return;
  const elapsed = teleport ? 0 : time - state[Frame.HeadingTime];
  const speed = normalize(direction, velocity);
  state[Frame.Speed] = Math.max(speed, state[Frame.Speed] * (1 - uptake(elapsed, SPEED_LIFE_MS)));
  const isMoving = speed > CREEP * state[Frame.Speed];
  state[Frame.HeadingTime] = time;
  if (sent.rotation) state[Frame.HasRotation] = 1;
  const { up, forward } = world;
  // A hop on the spot says nothing of the way that a body faces.
  const tellsHeading = state[Frame.HasRotation] || Math.abs(dot(direction, up)) < UPRIGHT;
  if (isMoving && tellsHeading) store(state, Frame.Direction, direction);
  if (!state[Frame.HasRotation]) {
    state[Frame.FollowsPath] = faceTravel ? 1 : 0;
    return;
  }

  state[Frame.FollowsPath] = isMoving && judgeTravel(state, observation, direction, forward, elapsed) ? 1 : 0;
  if (dot(rotate(from, up, rotation), up) < STEEP) state[Frame.AerobaticUntil] = time + AEROBATIC_MS;
  judgeSpin(state, observation.angularVelocity, elapsed);
  normalize(from, rotate(from, load(from, state, MEAN_TRAVEL), rotation));
  store(state, ALIGNED, from);
  // A game that sends one angle wants one back.
  state[Frame.IsLevel] = length(reject(from, load(from, state, Frame.Rotation), up)) < 1e-9 ? 1 : 0;
}

function judgeSpin(state: State, angularVelocity: Vec3, elapsed: number): void {
  copy(spin, angularVelocity);
  if (elapsed > 0) {
    const hadSpin = length(load(from, state, SPIN)) > 0 || state[SPIN_SIZE] > 0;
    // Yaw and pitch come from the path, so only a roll about the direction of travel is left.
    if (state[Frame.FollowsPath]) scale(spin, direction, state[Frame.IsLevel] ? 0 : dot(spin, direction));
    const share = uptake(elapsed, SPIN_JUDGING_MS);
    state[SPIN_SIZE] += (length(spin) - state[SPIN_SIZE]) * share;
    if (hadSpin) state[SPIN_CHANGE] += (distance(spin, from) / elapsed - state[SPIN_CHANGE]) * share;
  }
  store(state, SPIN, spin);
}

/** Writes the rotation at `Frame.EasedTime`, at any scale, of a body that then has that velocity. */
export function orient(state: State, world: World, { x, y, z }: Vec3, out: Quat): void {
  loadQuat(out, state, Frame.Rotation);
  const hasRotation = state[Frame.HasRotation] > 0;
  if (hasRotation) carrySpin(state, out);
  if (!state[Frame.FollowsPath]) return;
  // Nearly at rest, it keeps the direction that it had.
  const creep = CREEP * state[Frame.Speed];
  const square = x * x + y * y + z * z;
  const { up } = world;
  let pull = 0;
  if (square <= creep * creep) pull = 2 * (creep - Math.sqrt(square)) || 1;
  // Straight up or down, a trace of that is enough to keep its yaw.
  else if ((x * up.x + y * up.y + z * up.z) ** 2 > square * (1 - 1e-9)) pull = 1e-4 * Math.sqrt(square);
  direction.x = x + pull * state[Frame.Direction];
  direction.y = y + pull * state[Frame.Direction + 1];
  direction.z = z + pull * state[Frame.Direction + 2];
  if (hasRotation) {
    const slip = Math.exp(Math.min(0, state[Frame.HeadingTime] - state[Frame.EasedTime]) / SLIP_LIFE_MS);
    from.x = state[ALIGNED] * (1 - slip) + state[Frame.Direction] * slip;
    from.y = state[ALIGNED + 1] * (1 - slip) + state[Frame.Direction + 1] * slip;
    from.z = state[ALIGNED + 2] * (1 - slip) + state[Frame.Direction + 2] * slip;
  }
  if (state[Frame.HeadingTime] < state[Frame.AerobaticUntil]) arc(out, from, direction);
  else steer(out, hasRotation ? from : world.forward, direction, up, state[Frame.IsLevel] > 0);
}

function carrySpin(state: State, out: Quat): void {
  const x = state[SPIN];
  const y = state[SPIN + 1];
  const z = state[SPIN + 2];
  const rate = Math.sqrt(x * x + y * y + z * z);
  const elapsed = state[Frame.EasedTime] - state[Frame.HeadingTime];
  if (rate === 0 || elapsed <= 0) return;
  const life = state[SPIN_SIZE] / state[SPIN_CHANGE];
  const half = (rate * (life < 1e9 ? -life * Math.expm1(-elapsed / life) : elapsed)) / 2000;
  const k = Math.sin(half) / rate;
  turn.x = x * k;
  turn.y = y * k;
  turn.z = z * k;
  turn.w = Math.cos(half);
  multiply(out, turn, out);
}
