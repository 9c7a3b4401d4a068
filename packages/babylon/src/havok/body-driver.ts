import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { PhysicsMotionType, PhysicsPrestepType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { PhysicsShape } from '@babylonjs/core/Physics/v2/physicsShape.js';
import type { Pose, Vec3 } from '@ghostline/core';
import { BodyPath, type Frame, rotate, turnBetween } from '@ghostline/core/internal/instances';
import { shiftPassengers } from './passengers.js';
import { type Step, teleport } from './world.js';

/** A step whose length is within this share of the time that it covers is in real time. */
const TOLERANCE = 0.1;

const drawn = { position: /*@__PURE__*/ new Vector3(), rotation: /*@__PURE__*/ new Quaternion() };
const move = /*@__PURE__*/ new Vector3();
const velocity = /*@__PURE__*/ new Vector3();
const shift = /*@__PURE__*/ new Vector3();
const scratch = /*@__PURE__*/ new Vector3();

const add = (out: Vector3, { x, y, z }: Vec3, k: number): Vector3 => out.addInPlaceFromFloats(k * x, k * y, k * z);

/** Has a body follow its node: it pushes and carries other bodies, and none pushes it. */
export class BodyDriver {
  private readonly path = new BodyPath();
  /** The body's own settings. */
  private motionType = PhysicsMotionType.ANIMATED;
  private prestepType = PhysicsPrestepType.DISABLED;
  private disableSync = true;
  private shape: PhysicsShape | null = null;
  private readonly centreOfMass = new Vector3();
  /** A body at rest is left alone, so that those on it can sleep. */
  private isAtRest = false;

  constructor(private readonly body: PhysicsBody) {
    this.stop();
  }

  /** Takes the body out of the simulation's hands. It is called in each frame, as the game may have undone that. */
  hold(): void {
    const { body } = this;
    const motionType = body.getMotionType();
    if (motionType !== PhysicsMotionType.ANIMATED || !body.disableSync) {
      this.motionType = motionType;
      this.disableSync = body.disableSync;
      body.setMotionType(PhysicsMotionType.ANIMATED);
      body.disableSync = true;
      this.isAtRest = false;
    }
    // Either prestep would take the whole frame's move in its first step.
    if (!body.disablePreStep) this.prestepType = body.getPrestepType();
    body.disablePreStep = true;
    if (body.shape !== this.shape) this.centreOfMass.copyFrom(body.getMassProperties().centerOfMass ?? Vector3.Zero());
    this.shape = body.shape;
  }

  /** Call it once the node is on the frame's pose. */
  follow(pose: Pose, frame: Frame): void {
    const node = this.body.transformNode;
    node.computeWorldMatrix(true);
    drawn.position = node.absolutePosition;
    drawn.rotation = node.absoluteRotationQuaternion;
    this.path.follow(pose, frame, drawn);
  }

  step(step: Step): void {
    const { body, path } = this;
    if (!path.hasStarted) return;
    path.step(1000 * step.realSeconds);
    if (this.isAtRest && !path.hasMoved) return;
    this.isAtRest = !path.hasMoved;
    const { from, to } = path;
    const { seconds } = step;

    // It has the entity's own velocity, as far as Havok allows. What that leaves of the move is made up beforehand.
    const covered = path.duration / 1000;
    const isRealTime = covered === 0 || Math.abs(covered / seconds - 1) <= TOLERANCE;
    add(add(move.setAll(0), to.position, 1), from.position, -1);
    move.scaleToRef(1 / (isRealTime ? seconds : covered), velocity);
    if (velocity.length() > step.topSpeed) velocity.normalize().scaleInPlace(step.topSpeed);
    add(shift.copyFrom(move), velocity, -seconds);
    if (!isRealTime) shiftPassengers(body, from, velocity, shift, step.bodies);
    teleport(body, add(shift, from.position, 1), from.rotation);

    // Havok's velocity is that of the centre of mass.
    add(velocity, rotate(scratch, this.centreOfMass, to.rotation), 1 / seconds);
    add(velocity, rotate(scratch, this.centreOfMass, from.rotation), -1 / seconds);
    body.setLinearVelocity(velocity);
    turnBetween(scratch, from.rotation, to.rotation);
    body.setAngularVelocity(scratch.scaleInPlace(1 / seconds));
  }

  /** Puts the body where its node is drawn, for the game's queries. */
  settle(): void {
    const { path } = this;
    if (!path.hasStarted || path.isCaughtUp) return;
    teleport(this.body, path.drawn.position, path.drawn.rotation);
    this.isAtRest = false;
  }

  /** Gives the body back at rest, with the settings that the game gave it. */
  release(): void {
    const { body } = this;
    this.settle();
    this.stop();
    body.setMotionType(this.motionType);
    body.setPrestepType(this.prestepType);
    body.disableSync = this.disableSync;
  }

  private stop(): void {
    this.body.setLinearVelocity(Vector3.ZeroReadOnly);
    this.body.setAngularVelocity(Vector3.ZeroReadOnly);
  }
}
