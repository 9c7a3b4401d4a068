import type { Pose } from '@ghostline/core';
import type { Frame } from '@ghostline/core/internal/instances';
import type { GameObjects, Physics } from 'phaser';
import { type BodyDriver, bodyDriver } from './bodies/index.js';
import { type Movable, worldMatrixOf } from './movable.js';

/** A body that a follower drives. */
interface Held {
  body: Movable['body'];
  driver: BodyDriver | undefined;
}

/** Puts one entity's poses on one Game Object, and has its body follow. */
export class Follower {
  /** Its own body, and any in it, if it is a Container, that the game has made immovable. */
  private readonly held = new Map<Movable, Held>();
  private pose: Pose | undefined;

  constructor(
    readonly id: string,
    private readonly object: Movable,
    private readonly turns: boolean,
    private readonly isBound: (object: Movable) => boolean,
  ) {}

  get hasBodies(): boolean {
    return this.held.size > 0;
  }

  write(pose: Pose): void {
    const { object } = this;
    let { x, y } = pose.position;
    let { angle } = pose;
    if (object.parentContainer) {
      const { a, b, c, d, tx, ty } = worldMatrixOf(object.parentContainer);
      const determinant = a * d - b * c;
      if (!determinant) return;
      const right = x - tx;
      const down = y - ty;
      x = (d * right - c * down) / determinant;
      y = (a * down - b * right) / determinant;
      // Through the matrix as a direction, so that it is right in a mirrored or stretched Container too.
      const cos = Math.cos(angle) / determinant;
      const sin = Math.sin(angle) / determinant;
      angle = Math.atan2(a * sin - b * cos, d * cos - c * sin);
    }
    object.x = x;
    object.y = y;
    if (this.turns) object.rotation = angle;
    this.pose = pose;
  }

  /** Lets go of the bodies that were replaced, or have left the Container. */
  releaseLostBodies(): void {
    this.held.forEach(this.releaseIfLost, this);
  }

  /** Has the bodies follow the pose last written. The game may add one at any time. */
  driveBodies(frame: Frame): void {
    this.drive(this.object, frame);
  }

  releaseBodies(): void {
    for (const object of this.held.keys()) this.releaseBody(object);
  }

  private releaseBody(object: Movable): void {
    this.held.get(object)?.driver?.release();
    this.held.delete(object);
  }

  private drive(object: Movable, frame: Frame): void {
    const { body, list } = object as GameObjects.Container;
    const isWanted = body && (object === this.object || (body as Physics.Arcade.Body).immovable);
    if (isWanted && !this.held.has(object)) this.held.set(object, { body, driver: bodyDriver(object) });
    const driver = this.held.get(object)?.driver;
    driver?.hold();
    if (this.pose) driver?.follow(this.pose, frame);
    if (!Array.isArray(list)) return;
    for (const child of list as Movable[]) if (!this.isBound(child)) this.drive(child, frame);
  }

  private releaseIfLost({ body }: Held, object: Movable): void {
    let owner = object;
    while (owner && !this.isBound(owner)) owner = owner.parentContainer;
    if (owner !== this.object || object.body !== body) this.releaseBody(object);
  }
}
