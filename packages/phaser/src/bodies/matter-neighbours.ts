import { Physics } from 'phaser';

type Body = MatterJS.BodyType;
type Vector = MatterJS.Vector;

/** Matter's own modules, which Phaser's types leave out. */
interface Modules {
  Body: { translate(body: Body, by: Vector): void };
  Sleeping: { set(body: Body, isSleeping: boolean): void };
}

/** Two bodies that touch, or lately did. */
interface Pair {
  isActive: boolean;
  isSensor: boolean;
  collision: { parentA: Body; parentB: Body };
}

/** In pixels. A body at rest on another may be just clear of it. */
const MARGIN = 1;

const modules = (): Modules => (Physics.Matter as unknown as { Matter: Modules }).Matter;
/** A ghost, then its passengers. */
const group: Body[] = [];
const share = { x: 0, y: 0 };

/** Matter looks for no collision between a static body and a sleeping one, so it would never wake these. */
export function wakeWithin(world: Physics.Matter.World, { min, max }: MatterJS.IBound): void {
  for (const other of world.getAllBodies()) {
    const { min: least, max: greatest } = other.bounds;
    const gap = Math.max(least.x - max.x, min.x - greatest.x, least.y - max.y, min.y - greatest.y);
    if (gap <= MARGIN) modules().Sleeping.set(other, false);
  }
}

/**
 * Under a time scale, or below 30 frames a second, Matter runs slow or fast while ghosts keep real time. A ghost makes
 * up the difference by a shift. This gives that to the bodies that it is carrying or pushing, and to theirs, as far as
 * they share its velocity.
 */
export function shiftPassengers(world: Physics.Matter.World, ghost: Body, shift: Vector): void {
  const { x, y } = ghost.velocity;
  group.push(ghost);
  for (const body of group) {
    for (const { isActive, isSensor, collision } of world.engine.pairs.list as Pair[]) {
      const { parentA, parentB } = collision;
      const other = parentA === body ? parentB : parentB === body && parentA;
      if (!other || !isActive || isSensor || other.isStatic || group.includes(other)) continue;
      const part = Math.min(1, (other.velocity.x * x + other.velocity.y * y) / (x * x + y * y));
      if (!(part > 0)) continue;
      share.x = part * shift.x;
      share.y = part * shift.y;
      modules().Body.translate(other, share);
      group.push(other);
    }
  }
  group.length = 0;
}
