import { copyQuat, quat } from '../math/quaternion.js';
import { ownShape } from '../math/shape.js';
import { copy, rate, vec3, zero } from '../math/vector.js';
import type { OverridingPose } from '../types/remotes.js';
import type { DrawnPose } from './playback.js';

export interface WritablePose extends DrawnPose {
  angle: number;
  values: Readonly<Record<string, number>>;
  data: unknown;
}

const NO_VALUES = /* @__PURE__ */ Object.freeze({});

export const WritablePose = /* @__PURE__ */ ownShape(function (this: WritablePose): void {
  this.position = vec3();
  this.velocity = vec3();
  this.rotation = quat();
  this.angle = 0;
  this.status = 'live';
  this.values = NO_VALUES;
  this.data = undefined;
});

/** Writes a pose that the game gave, `elapsed` ms after the last one that it gave. */
export function overridePose(pose: WritablePose, given: OverridingPose, elapsed: number): void {
  if (given.velocity) copy(pose.velocity, given.velocity);
  else if (elapsed > 0) rate(pose.velocity, pose.position, given.position, elapsed / 1000);
  else if (elapsed !== 0) zero(pose.velocity);
  copy(pose.position, given.position);
  copyQuat(pose.rotation, given.rotation);
  pose.status = 'live';
  pose.values = given.values ?? pose.values;
  if (given.data !== undefined) pose.data = given.data;
}
