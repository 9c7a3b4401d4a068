import type { Quat, Vec3 } from '@ghostline/core';

/** What is used of a `RigidBody` from any 3D build of Rapier. A game without Rapier thus needs none of its types. */
export interface RapierBody {
  /** Whether it is still in its world. */
  isValid(): boolean;
  /** Its `RigidBodyType`. */
  bodyType(): number;
  /** Changes that. */
  setBodyType(type: number, wakeUp: boolean): void;
  /** Moves it at once. */
  setTranslation(translation: Vec3, wakeUp: boolean): void;
  /** Turns it at once. */
  setRotation(rotation: Quat, wakeUp: boolean): void;
  /** Moves it during the next step. */
  setNextKinematicTranslation(translation: Vec3): void;
  /** Turns it during the next step. */
  setNextKinematicRotation(rotation: Quat): void;
  /** Sets its velocity. */
  setLinvel(velocity: Vec3, wakeUp: boolean): void;
  /** Sets its angular velocity. */
  setAngvel(velocity: Vec3, wakeUp: boolean): void;
}

/** Only a 3D body has this method. */
export const isRapierBody = (body: unknown): body is RapierBody =>
  typeof (body as { setEnabledRotations?: unknown } | undefined)?.setEnabledRotations === 'function';
