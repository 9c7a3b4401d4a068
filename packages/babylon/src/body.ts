import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { PhysicsMotionType, PhysicsPrestepType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { Pose } from '@ghostline/core';

/** A move in one frame that would take the entity longer than this many seconds is a jump. */
const LONGEST_SWEEP = 0.25;

interface BodyDriver {
  /** Call it after placing the node. */
  follow(pose: Pose): void;
  /** Gives the body back at rest, with the settings that it had. */
  release(): void;
}

/** Has a node's physics body follow it, whenever the node has one: it pushes other bodies, and none pushes it. */
export function bodyDriver(node: TransformNode): BodyDriver {
  const last = new Vector3();
  let held: PhysicsBody | null | undefined;
  let restore: (() => void) | undefined;

  function hold(body: PhysicsBody): void {
    const [motionType, prestepType, disableSync] = [body.getMotionType(), body.getPrestepType(), body.disableSync];
    restore = (): void => {
      body.setMotionType(motionType);
      body.setPrestepType(prestepType);
      body.disableSync = disableSync;
      if (motionType === PhysicsMotionType.STATIC) return;
      body.setLinearVelocity(Vector3.ZeroReadOnly);
      body.setAngularVelocity(Vector3.ZeroReadOnly);
    };
    body.setMotionType(PhysicsMotionType.ANIMATED);
    body.disableSync = true;
    held = body;
  }

  return {
    follow({ velocity: { x, y, z } }: Pose): void {
      const body = node.physicsBody;
      if (!body || body.isDisposed) return;
      node.computeWorldMatrix(true);
      const reach = LONGEST_SWEEP * Math.sqrt(x * x + y * y + z * z);
      const hasJumped = body !== held || Vector3.Distance(last, node.absolutePosition) > reach;
      last.copyFrom(node.absolutePosition);
      if (body !== held) hold(body);
      if (hasJumped) {
        // Swept there, it would fling aside all that lies between.
        body.setPrestepType(PhysicsPrestepType.TELEPORT);
        const plugin = node.getScene().getPhysicsEngine()?.getPhysicsPlugin() as HavokPlugin;
        plugin.setPhysicsBodyTransformation(body, node);
      }
      body.setPrestepType(PhysicsPrestepType.ACTION);
    },
    release(): void {
      if (!held?.isDisposed) restore?.();
    },
  };
}
