import { BoundingInfo } from '@babylonjs/core/Culling/boundingInfo.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { PhysicsShape } from '@babylonjs/core/Physics/v2/physicsShape.js';
import type { Quat, Vec3 } from '@ghostline/core';
import type { Placement } from '@ghostline/core/internal/instances';
import { teleport } from './world.js';

/** Boxes are grown by this share of their least side, as a body at rest on another may be just clear of it. */
const MARGIN = 0.05;

const boxes = /*@__PURE__*/ new WeakMap<PhysicsBody, { shape: PhysicsShape; box: BoundingInfo; world: Matrix }>();
const point = /*@__PURE__*/ new Vector3();
const turn = /*@__PURE__*/ new Quaternion();
/** The ghost's box, then those of its passengers; and the bodies that are not among them. */
const group: BoundingInfo[] = [];
const others: PhysicsBody[] = [];

/** The box around a body's shape, at that place. */
function boxOf(body: PhysicsBody, shape: PhysicsShape, position: Vec3, rotation: Quat): BoundingInfo {
  let known = boxes.get(body);
  if (known?.shape !== shape) {
    const { minimum, maximum, extendSize } = shape.getBoundingBox();
    point.setAll(2 * MARGIN * Math.min(extendSize.x, extendSize.y, extendSize.z));
    known = { shape, box: new BoundingInfo(minimum.subtract(point), maximum.add(point)), world: new Matrix() };
    boxes.set(body, known);
  }
  point.set(position.x, position.y, position.z);
  turn.set(rotation.x, rotation.y, rotation.z, rotation.w);
  known.box.update(Matrix.ComposeToRef(Vector3.OneReadOnly, turn, point, known.world));
  return known.box;
}

/** If the body touches `box`, shifts it as far as it shares the ghost's velocity, and returns its own box. */
function takeAlong(body: PhysicsBody, box: BoundingInfo, velocity: Vector3, shift: Vector3): BoundingInfo | undefined {
  const { absolutePosition: position, absoluteRotationQuaternion: rotation } = body.transformNode;
  const own = boxOf(body, body.shape as PhysicsShape, position, rotation);
  if (!own.intersects(box, true) || body.getMotionType() !== PhysicsMotionType.DYNAMIC) return undefined;
  body.getLinearVelocityToRef(point);
  const share = Math.min(1, point.dot(velocity) / velocity.lengthSquared());
  if (!(share > 0)) return undefined;
  teleport(body, shift.scaleToRef(share, point).addInPlace(position), rotation);
  return own;
}

/**
 * Under `new HavokPlugin(false)`, a step has the same length at any frame rate, so the world runs slow or fast while
 * ghosts keep real time. A ghost makes up the difference by a shift. This gives the same shift to the bodies that it is
 * carrying or pushing, and to theirs, which it would otherwise leave behind or pass through.
 */
export function shiftPassengers(
  ghost: PhysicsBody,
  { position, rotation }: Placement,
  velocity: Vector3,
  shift: Vector3,
  bodies: readonly PhysicsBody[],
): void {
  if (!ghost.shape || shift.lengthSquared() === 0) return;
  group.push(boxOf(ghost, ghost.shape, position, rotation));
  for (const body of bodies) {
    // Static bodies and other ghosts have `disableSync`.
    if (body.disableSync || !body.shape || body.numInstances > 0) continue;
    body.transformNode.computeWorldMatrix(!body.transformNode.isSynchronized());
    others.push(body);
  }
  for (const box of group) {
    for (let i = others.length - 1; i >= 0; i--) {
      const own = takeAlong(others[i], box, velocity, shift);
      if (!own) continue;
      group.push(own);
      others[i] = others[others.length - 1];
      others.pop();
    }
  }
  group.length = others.length = 0;
}
