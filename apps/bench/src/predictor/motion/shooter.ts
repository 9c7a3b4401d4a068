// Players on foot in 3D, with a mouse and four keys: they run between places, strafe in fights, jump, and meet walls.
import { Body, clamp, type Place, type Simulation, TICK, wrapAngle } from './body.js';
import type { Random } from './random.js';

export interface ShooterGame {
  top: number;
  gravity: number;
  jumpSpeed: number;
  /** Per second, as shares of the speed and of the top speed. */
  friction: number;
  acceleration: number;
  airControl: number;
  /** The places that players run between. */
  places: Place[];
  floorAt(place: Place): number;
}

export function shooterGame(random: Random): ShooterGame {
  const [top, gravity, size] = [random.spread(4, 10), random.spread(14, 28), random.spread(12, 40)];
  const friction = random.spread(4, 14);
  const [room, storey, stair] = [random.spread(6, 15), random.sometimes(0.8, 0.5, 2.5), random.pick([0.01, 0.25, 0.4])];
  const levels = Array.from({ length: 31 }, () => storey * random.pick([0, 0, 0, 1, 1, 2]));
  return {
    top,
    gravity,
    jumpSpeed: gravity * random.between(0.28, 0.42),
    friction,
    acceleration: friction * random.between(1.3, 2.2),
    airControl: random.spread(0.5, 3),
    places: Array.from({ length: 12 }, () => ({ x: random.between(-size, size), z: random.between(-size, size) })),
    // Rooms at a few heights, joined by stairs along x and by ledges along z.
    floorAt({ x, z }: Place): number {
      const [column, row] = [Math.floor(x / room), Math.floor(z / room)];
      const [here, next] = [0, 1].map((k) => levels[(1000 + column + k + 7 * row) % levels.length]);
      return here + stair * Math.round(((next - here) * Math.max(0, 3 * (x / room - column) - 2)) / stair);
    },
  };
}

export function* shooter(random: Random, game: ShooterGame): Simulation {
  const { top, gravity, friction, acceleration, places } = game;
  const [hold, rests, fights] = [random.spread(0.25, 0.8), random.between(0.03, 0.3), random.between(0.1, 0.6)];
  const [hops, isHopper, knocks] = [random.spread(0.05, 0.6), random.chance(0.4), random.spread(0.02, 0.12)];
  const [mouse, mouseSize] = [random.wander(random.spread(0.15, 0.6)), random.spread(0.6, 2.5)];
  const body = new Body();
  let [goal, yaw, keys, effort, decideIn, isFighting, hopsLeft, wall, wallFor] = [0, 0, 0, 1, 0, false, 0, 0, 0];
  body.y = game.floorAt(body);

  for (;;) {
    if (body.rangeOf(places[goal]) < 2.5) goal = (goal + random.pick([1, 1, 2, 5])) % places.length;
    if (random.happens(0.3)) isFighting = random.chance(fights);
    decideIn -= TICK;
    if (decideIn <= 0) {
      decideIn = hold * Math.exp(0.6 * random.normal()) * (isFighting ? 0.7 : 1);
      effort = random.chance(isFighting ? rests : rests / 3) ? 0 : random.chance(0.07) ? 0.5 : 1;
      keys = isFighting ? random.pick([-2, -2, -1, 1, 2, 2, 3, -3, 0, 4]) : random.pick([0, 0, 0, 1, -1]);
    }
    yaw +=
      (clamp(wrapAngle(body.bearingOf(places[goal]) - yaw) * (isFighting ? 0.5 : 2.5), 4) + mouseSize * mouse()) * TICK;
    const wish = yaw + (keys * Math.PI) / 4;
    const floor = game.floorAt(body);
    const isDown = body.vy <= 0 && body.y <= floor + (body.vy === 0 ? 0.45 : 0);
    if (isDown) [body.y, body.vy] = [Math.min(floor, body.y + 0.45), 0];
    if (isDown && hopsLeft <= 0 && random.happens(hops)) hopsLeft = isHopper && !isFighting ? random.between(1, 6) : 1;
    if (isDown && hopsLeft > 0 && random.happens(40)) [body.vy, hopsLeft] = [game.jumpSpeed, hopsLeft - 1];
    else if (isDown) body.slow(Math.max(0, 1 - friction * TICK * Math.max(1, (0.3 * top) / body.groundSpeed)));
    else body.vy -= gravity * TICK;
    // Only speed along the wish is capped, so a player who turns in the air gains some.
    const lacking = effort * top - body.vx * Math.cos(wish) - body.vz * Math.sin(wish);
    body.push(wish, Math.max(0, Math.min(lacking, effort * top * (isDown ? acceleration : game.airControl) * TICK)));

    if (random.happens(0.2))
      [wall, wallFor] = [wish + random.sign() * random.between(0.3, 1.4), random.spread(0.05, 0.6)];
    wallFor -= TICK;
    if (wallFor > 0) body.push(wall, -Math.max(0, body.vx * Math.cos(wall) + body.vz * Math.sin(wall)));
    if (random.happens(knocks)) {
      body.push(random.between(0, 7), top * random.spread(0.2, 1.2));
      body.vy += game.jumpSpeed * random.sometimes(0.6, 0.3, 2);
    }
    body.move();
    if (body.vy < 0 && body.y < floor && body.y > floor - 1) [body.y, body.vy] = [floor, 0];
    yield body;
  }
}
