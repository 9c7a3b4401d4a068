// How a player or a bot moves. The server has no Phaser, so this is the game's own small physics.
import { LIFT_WIDTH, type Place, ROWS, TILE } from './level.js';

export const BODY = { width: 20, height: 28 };
export const JUMP_COST = 20;
/** In pixels and seconds. A jump clears three tiles. */
const RUN_SPEED = 200;
const JUMP_SPEED = 630;
const GRAVITY = 1800;
const RECOVERY = 25;
/** Feet this far into the deck are on it, as it rises to meet them. */
const DECK_DEPTH = 6;
/** Rounding must not count as being in a tile. */
const TOUCH = 1e-6;

export interface Input {
  /** −1, 0 or 1. */
  run: number;
  jump: boolean;
}

/** `x` and `y` are between its feet, in the world. */
export interface Runner extends Place {
  /** Its own, without the lift's. */
  velocity: Place;
  facing: number;
  /** From 0 to 100. */
  stamina: number;
  isStanding: boolean;
  /** From landing on the lift until it steps off the side. A jump in between is carried too. */
  isRiding: boolean;
  /** Where the lift was in its last step. */
  lift?: Place;
}

export const createRunner = (x: number): Runner => ({
  x,
  y: 15 * TILE,
  velocity: { x: 0, y: 0 },
  facing: 1,
  stamina: 100,
  isStanding: true,
  isRiding: false,
});

/** Whether a body there overlaps a solid tile, or a one-way tile whose top is at or below `oneWayFrom`. */
export function overlaps({ x, y }: Place, oneWayFrom = Infinity): boolean {
  for (let row = Math.floor((y - BODY.height + TOUCH) / TILE); row * TILE < y - TOUCH; row++) {
    const left = Math.floor((x - BODY.width / 2 + TOUCH) / TILE);
    for (let column = left; column * TILE < x + BODY.width / 2 - TOUCH; column++) {
      const tile = ROWS[Math.max(0, row)]?.[column];
      if (tile === '#' || (tile === '-' && row * TILE >= oneWayFrom - TOUCH)) return true;
    }
  }
  return false;
}

function moveAcross(runner: Runner, distance: number): void {
  runner.x += distance;
  if (!overlaps(runner)) return;
  const reach = (Math.sign(distance) * BODY.width) / 2;
  runner.x = Math.round((runner.x + reach) / TILE) * TILE - reach;
  runner.velocity.x = 0;
}

function moveDown(runner: Runner, distance: number): void {
  const from = runner.y;
  runner.y += distance;
  if (!overlaps(runner, from)) return;
  if (distance > 0) runner.y = Math.floor(runner.y / TILE) * TILE;
  else runner.y = Math.ceil((runner.y - BODY.height) / TILE) * TILE + BODY.height;
  runner.velocity.y = 0;
  runner.isStanding = distance > 0;
}

const isOver = (lift: Place, { x }: Place): boolean => Math.abs(x - lift.x) < (LIFT_WIDTH + BODY.width) / 2;

/** Stops a fall from `from` to `to` at the lift's deck. Returns whether it did. */
export function landOnLift(from: Place, to: Place, velocity: Place, lift?: Place): boolean {
  if (!lift || !isOver(lift, to) || from.y > lift.y + DECK_DEPTH || to.y < lift.y || velocity.y < 0) return false;
  to.y = lift.y;
  velocity.y = 0;
  return true;
}

/** Moves a runner on by at most a sixtieth of a second, so that it cannot skip a tile. */
export function step(runner: Runner, { run, jump }: Input, seconds: number, lift?: Place): void {
  const { velocity } = runner;
  const liftMove = lift && runner.lift ? { x: lift.x - runner.lift.x, y: lift.y - runner.lift.y } : { x: 0, y: 0 };
  // As the lift sees it, or in a slow frame the deck could rise past the feet.
  const from = { x: runner.x, y: runner.y + liftMove.y };
  if (runner.isRiding) {
    moveAcross(runner, liftMove.x);
    runner.y = from.y;
  }
  runner.lift = lift && { x: lift.x, y: lift.y };

  if (runner.isStanding) runner.stamina = Math.min(100, runner.stamina + RECOVERY * seconds);
  if (runner.isStanding && jump && runner.stamina >= JUMP_COST) {
    runner.stamina -= JUMP_COST;
    velocity.y = -JUMP_SPEED;
  }
  runner.isStanding = false;
  runner.facing = run || runner.facing;
  velocity.x = run * RUN_SPEED;
  moveAcross(runner, velocity.x * seconds);
  velocity.y += GRAVITY * seconds;
  moveDown(runner, (velocity.y - (GRAVITY * seconds) / 2) * seconds);

  if (landOnLift(from, runner, velocity, lift)) runner.isStanding = runner.isRiding = true;
  else if (!lift || !isOver(lift, runner)) runner.isRiding = false;
}
