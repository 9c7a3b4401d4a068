import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { PhysicsPrestepType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { PhysicsEngine } from '@babylonjs/core/Physics/v2/physicsEngine.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Quat, Vec3 } from '@ghostline/core';

/** The physics step that is about to be taken. */
export interface Step {
  /** How much time it simulates. */
  seconds: number;
  /** How much it stands for, or Infinity if it is the frame's only step. */
  realSeconds: number;
  /** Havok slows any body to this. */
  topSpeed: number;
  bodies: PhysicsBody[];
}

/** Babylon's limits on a step, in ms, and the length that it gives one under `useConstantAnimationDeltaTime`. */
const SHORTEST_STEP = 1;
const LONGEST_STEP = 100;
const CONSTANT_STEP = 16;

/** The scene's physics, if that is of version 2. A game without physics may lack even the method. */
export function physicsOf(scene: Scene): PhysicsEngine | undefined {
  const physics = scene.getPhysicsEngine?.();
  return physics?.getPluginVersion() === 2 ? (physics as PhysicsEngine) : undefined;
}

/** Babylon tells its observers nothing of a step, so this retraces `Scene.animate`. Returns false with no physics. */
export function readStep(out: Step, scene: Scene): boolean {
  const physics = physicsOf(scene);
  if (!physics) return false;
  const engine = scene.getEngine();
  const plugin = physics.getPhysicsPlugin() as HavokPlugin;
  const fixed = physics.getSubTimeStep() || (engine.isDeterministicLockStep() ? engine.getTimeStep() : 0);
  const frame = scene.useConstantAnimationDeltaTime ? CONSTANT_STEP : Math.max(SHORTEST_STEP, engine.getDeltaTime());
  const usesDelta = (plugin as unknown as { _useDeltaForWorldStep: boolean })._useDeltaForWorldStep;
  out.seconds = usesDelta ? Math.min(fixed || frame, LONGEST_STEP) / 1000 : plugin.getTimeStep();
  out.realSeconds = fixed / 1000 || Infinity;
  out.topSpeed = plugin.getMaxLinearVelocity();
  out.bodies = physics.getBodies();
  return true;
}

/** Havok teleports a body only to where a node is. This is as much of a node as it reads. */
const destination = { position: /*@__PURE__*/ new Vector3(), rotationQuaternion: /*@__PURE__*/ new Quaternion() };

/** Puts a body somewhere in the world, leaving its node and its velocity alone. It touches nothing on the way. */
export function teleport(body: PhysicsBody, position: Vec3, rotation: Quat): void {
  const plugin = physicsOf(body.transformNode.getScene())?.getPhysicsPlugin() as HavokPlugin | undefined;
  const prestepType = body.getPrestepType();
  destination.position.set(position.x, position.y, position.z);
  destination.rotationQuaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
  body.setPrestepType(PhysicsPrestepType.TELEPORT);
  plugin?.setPhysicsBodyTransformation(body, destination as TransformNode);
  body.setPrestepType(prestepType);
}
