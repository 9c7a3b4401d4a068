// Side-on platformers and platform fighters, on the x-y plane.
import { approach, Body, ease, type Simulation, TICK } from './body.js';
import type { Random } from './random.js';

interface Platform {
  left: number;
  right: number;
  height: number;
}

export interface PlatformGame {
  isFighter: boolean;
  top: number;
  gravity: number;
  jumpSpeed: number;
  size: number;
  platforms: Platform[];
}

export function platformGame(random: Random): PlatformGame {
  const isFighter = random.chance(0.5);
  const [top, gravity] = [random.spread(6, 13), random.spread(25, 70)];
  const jumpSpeed = gravity * random.between(0.26, 0.48);
  const size = top * (isFighter ? random.between(0.6, 1.2) : random.spread(1.5, 8));
  const platforms = Array.from({ length: isFighter ? 3 : (2 * size) / top }, () => {
    const left = random.between(-size, size);
    const height = ((jumpSpeed * jumpSpeed) / (2 * gravity)) * random.pick([0.35, 0.7, 0.7, 1.4]);
    return { left, right: left + top * random.spread(0.25, 1), height };
  });
  return {
    isFighter,
    top,
    gravity,
    jumpSpeed,
    size,
    platforms: [...platforms, { left: -Infinity, right: Infinity, height: 0 }],
  };
}

export function* platformer(random: Random, game: PlatformGame): Simulation {
  const { isFighter, top, gravity, jumpSpeed, size, platforms } = game;
  const [runUp, airControl, isLinear] = [
    random.spread(0.02, 0.35),
    random.spread(isFighter ? 0.1 : 0.3, 1),
    random.chance(0.6),
  ];
  const fallLimit = jumpSpeed * (isFighter ? random.between(0.7, 1) : random.between(0.9, 2));
  const fallGravity = gravity * (isFighter ? 1 : random.pick([1, 1, 1.6]));
  const [hold, rests, jumps] = [
    random.spread(0.15, 0.5) * (isFighter ? 1 : 3),
    random.between(0.15, 0.5),
    random.spread(0.5, 2),
  ];
  const [airJumps, dashes, hits] = [
    random.sometimes(isFighter ? 1 : 0.3, 0.4, 1),
    random.sometimes(isFighter ? 1 : 0.3, 0.1, 0.7),
    isFighter ? 0.35 : 0.02,
  ];
  const body = new Body();
  let [goal, stick, decideIn, frozenFor, slideFor, releaseIn, hasAirJump, isDown] = [size, 0, 0, 0, 0, 0, true, true];

  for (;;) {
    if (frozenFor > 0) {
      frozenFor -= TICK;
      yield Object.assign(new Body(), { x: body.x, y: body.y });
      continue;
    }
    if (Math.abs(goal - body.x) < 1) goal = -Math.sign(goal) * size * random.between(0.3, 1);
    [decideIn, slideFor, releaseIn] = [decideIn - TICK, slideFor - TICK, releaseIn - TICK];
    if (decideIn <= 0) {
      decideIn = hold * Math.exp(0.7 * random.normal());
      stick = random.chance(rests) ? 0 : Math.sign(goal - body.x) * (random.chance(0.75) ? 1 : -1);
      if (isFighter && random.chance(0.3)) stick *= random.next();
    }
    const wanted = stick * top * (isFighter && !isDown ? 0.6 : 1);
    const seconds = isDown ? runUp : runUp / airControl + (isFighter ? 0.15 : 0);
    if (slideFor > 0) body.vx = approach(body.vx, 0, top * (isDown ? 3 : 1.5));
    else body.vx = isLinear ? approach(body.vx, wanted, top / seconds) : ease(body.vx, wanted, seconds / 2);
    if (Math.abs(body.vx) < 0.02 * top && wanted === 0) body.vx = 0;

    if (isDown ? random.happens(jumps) : hasAirJump && slideFor <= 0 && random.happens(airJumps)) {
      [hasAirJump, body.vy] = [isDown, jumpSpeed * (isFighter && random.chance(0.5) ? 0.6 : 1)];
      releaseIn = !isFighter && random.chance(0.3) ? random.between(0.08, 0.25) : Infinity;
    }
    if (releaseIn <= 0 && body.vy > 0) [body.vy, releaseIn] = [body.vy / 2, Infinity];
    if (isFighter && body.vy < 0 && random.happens(2.5)) body.vy = -1.3 * fallLimit;
    if (random.happens(dashes))
      [body.vx, slideFor] = [(Math.sign(stick) || random.sign()) * top * random.between(0.8, 1.8), 0.25];
    if (random.happens(hits)) {
      frozenFor = random.between(0.05, 0.15);
      if (random.chance(0.5)) {
        const [strength, angle] = [top * random.spread(0.5, 2.5), random.between(0.2, 2.9)];
        [body.vx, body.vy, slideFor] = [strength * Math.cos(angle), strength * Math.sin(angle), (0.3 * strength) / top];
      }
    }
    if (body.vy > -fallLimit) body.vy = Math.max(-fallLimit, body.vy - (body.vy > 0 ? gravity : fallGravity) * TICK);
    const before = body.y;
    body.move();
    const floor = platforms.find(
      ({ left, right, height }) => body.x > left && body.x < right && before >= height && body.y <= height,
    );
    isDown = floor !== undefined;
    if (floor) [body.y, body.vy] = [floor.height, 0];
    yield body;
  }
}
