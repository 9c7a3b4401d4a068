import { seededRandom, TICK_MS } from '@ghostline/race-kit';
import type { Mover, Platform, Truth } from './mover.js';

/** In metres and seconds. A jump rises 2.4 m. */
const RUN_SPEED = 6;
const ACCELERATION = 40;
const JUMP_SPEED = 12;
const GRAVITY = 30;
const SECONDS = TICK_MS / 1000;

const FLOOR: Platform = { left: 0, right: 16, height: 0 };
const PLATFORMS = [FLOOR, { left: 2, right: 6, height: 1.9 }, { left: 10, right: 14, height: 1.9 }];

/** A platformer's player, who runs, stops and jumps at random, so that there is no pattern to learn. */
export function createCharacter(): Mover {
  const random = seededRandom(1);
  const somewhere = (): number => FLOOR.left + 1 + random() * (FLOOR.right - FLOOR.left - 2);
  let [x, y, vx, vy] = [somewhere(), 0, 0, 0];
  let [goal, restsUntil, tick] = [x, 0, 0];
  let isStanding = true;

  function run(time: number): void {
    if (Math.abs(goal - x) < 0.5) [goal, restsUntil] = [somewhere(), time + 600 * random()];
    const wanted = time < restsUntil ? 0 : Math.sign(goal - x) * RUN_SPEED;
    vx += Math.sign(wanted - vx) * Math.min(Math.abs(wanted - vx), ACCELERATION * SECONDS);
    x += vx * SECONDS;
  }

  function jumpOrFall(): void {
    // About once a second.
    if (isStanding && random() < SECONDS) vy = JUMP_SPEED;
    const next = y + (vy - (GRAVITY * SECONDS) / 2) * SECONDS;
    const ground = PLATFORMS.find(
      ({ left, right, height }) => x >= left && x <= right && y >= height && next <= height,
    );
    [y, vy] = ground ? [ground.height, 0] : [next, vy - GRAVITY * SECONDS];
    isStanding = ground !== undefined;
  }

  return {
    name: 'character',
    level: { platforms: PLATFORMS },
    step(): Truth {
      const time = ++tick * TICK_MS;
      run(time);
      jumpOrFall();
      return { time, position: { x, y, z: 0 }, velocity: { x: vx, y: vy, z: 0 }, rotation: 0, teleport: false };
    },
  };
}
