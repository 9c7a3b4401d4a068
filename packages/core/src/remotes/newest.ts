// Keeps what the history does not of an entity's newest snapshot, for a tracker that takes over between two.
import { loadQuat } from '../math/quaternion.js';
import { load, store } from '../math/vector.js';
import { createObservation } from '../predictors/observation.js';
import type { History, Observation } from '../types/predictor.js';
import { Frame, field, type State } from './state.js';

const AGE = field();
/** One bit for each field that the sender gave. */
const SENT = field();
const ACCELERATION = field(3);
const ANGULAR_VELOCITY = field(3);

export function keepNewest(state: State, { age, sent, acceleration, angularVelocity }: Observation): void {
  state[AGE] = age;
  state[SENT] =
    (sent.velocity ? 1 : 0) | (sent.acceleration ? 2 : 0) | (sent.rotation ? 4 : 0) | (sent.angularVelocity ? 8 : 0);
  store(state, ACCELERATION, acceleration);
  store(state, ANGULAR_VELOCITY, angularVelocity);
}

/** It comes back as a teleport, since nothing that the new tracker has seen leads to it. */
export function recallNewest(state: State, history: History): Observation {
  const out = createObservation();
  const { sent } = out;
  out.time = history.time(0);
  out.age = state[AGE];
  out.teleport = true;
  history.position(0, out.position);
  history.velocity(0, out.velocity);
  load(out.acceleration, state, ACCELERATION);
  loadQuat(out.rotation, state, Frame.Rotation);
  load(out.angularVelocity, state, ANGULAR_VELOCITY);
  for (const [bit, name] of Object.keys(sent).entries()) {
    sent[name as keyof typeof sent] = (state[SENT] & (1 << bit)) > 0;
  }
  return out;
}
