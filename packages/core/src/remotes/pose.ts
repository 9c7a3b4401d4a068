import { quat } from '../math/quaternion.js';
import { ownShape } from '../math/shape.js';
import { vec3 } from '../math/vector.js';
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
  this.data = undefined;
  // Hidden until there are some, so that a game which compares or sends whole poses sees no empty field.
  Object.defineProperty(this, 'values', { value: NO_VALUES, writable: true, configurable: true });
});

export function setValues(pose: WritablePose, values: WritablePose['values']): void {
  if (pose.values === NO_VALUES) Object.defineProperty(pose, 'values', { enumerable: true });
  pose.values = values;
}
