import { copyQuat, quat } from '../math/quaternion.js';
import { copy, vec3 } from '../math/vector.js';
import type { Observation } from '../types/predictor.js';

export const createObservation = (): Observation => ({
  time: 0,
  age: 0,
  clockShift: 0,
  position: vec3(),
  velocity: vec3(),
  acceleration: vec3(),
  rotation: quat(),
  angularVelocity: vec3(),
  sent: { velocity: false, acceleration: false, rotation: false, angularVelocity: false },
  teleport: false,
  late: false,
  strategy: undefined,
  parent: undefined,
});

export function copyObservation(out: Observation, from: Observation): void {
  out.time = from.time;
  out.age = from.age;
  out.clockShift = from.clockShift;
  copy(out.position, from.position);
  copy(out.velocity, from.velocity);
  copy(out.acceleration, from.acceleration);
  copyQuat(out.rotation, from.rotation);
  copy(out.angularVelocity, from.angularVelocity);
  out.sent.velocity = from.sent.velocity;
  out.sent.acceleration = from.sent.acceleration;
  out.sent.rotation = from.sent.rotation;
  out.sent.angularVelocity = from.sent.angularVelocity;
  out.teleport = from.teleport;
  out.late = from.late;
  out.strategy = from.strategy;
  out.parent = from.parent;
}
