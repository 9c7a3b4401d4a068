import type { Pose } from '@ghostline/core';
import type { GameObjects, Math as Maths, Physics } from 'phaser';

/** A physics body while its entity drives it: it pushes others, and nothing pushes it. */
export interface BodyDriver {
  /** Tells the body that its Game Object has been put on the pose. */
  follow(pose: Pose): void;
  /** Gives the body back to the simulation, at rest and with the settings that it had. */
  release(): void;
}

/** `autoFrame` is where direct control measures the next step from. Phaser's types leave it out. */
type ArcadeBody = Physics.Arcade.Body & { autoFrame: Maths.Vector2 };

/** Matter's velocities are per step of a sixtieth of a second. */
const MATTER_STEPS = 60;

function arcadeDriver(body: ArcadeBody): BodyDriver {
  const { directControl, immovable, allowGravity, allowRotation } = body;
  Object.assign(body, { directControl: true, immovable: true, allowGravity: false, allowRotation: false });
  let isPlaced = false;
  return {
    follow(): void {
      body.updateFromGameObject();
      // Direct control would take a spawn or a teleport for speed, and fling whatever the body lands on.
      const { autoFrame: from, position: to } = body;
      const squaredStep = (to.x - from.x) ** 2 + (to.y - from.y) ** 2;
      const hasJumped = !isPlaced || squaredStep > Math.max(body.width, body.height) ** 2;
      if (hasJumped) body.autoFrame.copy(body.position);
      body.prevFrame.copy(body.position);
      isPlaced = true;
    },
    release(): void {
      Object.assign(body, { directControl, immovable, allowGravity, allowRotation }).velocity.reset();
    },
  };
}

function matterDriver(object: Physics.Matter.Image): BodyDriver {
  const wasStatic = object.isStatic();
  if (!wasStatic) object.setStatic(true);
  return {
    // A static body is not moved by its velocity, but what it hits takes it up.
    follow: ({ velocity }: Pose): void => void object.setVelocity(velocity.x / MATTER_STEPS, velocity.y / MATTER_STEPS),
    release(): void {
      if (!object.body) return;
      object.setVelocity(0, 0);
      if (!wasStatic) object.setStatic(false);
    },
  };
}

/** Takes over the object's Arcade or Matter body, if it has one. */
export function bodyDriver(object: GameObjects.GameObject): BodyDriver | undefined {
  const { body } = object;
  if (!body) return undefined;
  if ('setStatic' in object) return matterDriver(object as Physics.Matter.Image);
  if ('directControl' in body) return arcadeDriver(body as ArcadeBody);
  // A static Arcade body stays behind unless it is told.
  return { follow: (): void => (body as Physics.Arcade.StaticBody).reset(), release(): void {} };
}
