// Balls and pucks: they fly, bounce and roll in a box, and are kicked.
import { Body, clamp, type Simulation, TICK } from './body.js';
import type { Random } from './random.js';

export function* ball(random: Random): Simulation {
  const gravity = random.sometimes(0.8, 5, 14);
  const [bounce, grip, drag] = [random.between(0.45, 0.8), random.between(0.7, 1), random.spread(0.02, 0.4)];
  const [kicks, power, size] = [random.spread(0.25, 0.9), random.spread(6, 16), random.spread(12, 50)];
  const body = Object.assign(new Body(), { vx: power });
  let dribbleFor = 0;

  for (;;) {
    dribbleFor -= TICK;
    if (random.happens(dribbleFor > 0 ? 4 : kicks) && (body.y < 3 || random.chance(0.4))) {
      const strength = power * (dribbleFor > 0 ? random.spread(0.05, 0.3) : random.spread(0.3, 2));
      if (dribbleFor <= 0) body.slow(random.next());
      body.push(random.between(0, 7), strength);
      if (gravity) body.vy = 0.3 * body.vy + strength * random.between(0, 0.7);
      if (dribbleFor <= 0 && random.chance(0.25)) dribbleFor = random.between(0.3, 2);
    }
    body.slow(1 - drag * TICK);
    body.vy -= (drag * body.vy + gravity) * TICK;
    body.move();
    if (body.y <= 0) {
      const bounces = body.vy < -0.5;
      if (bounces) body.slow(grip);
      [body.y, body.vy] = [0, bounces ? -bounce * body.vy : 0];
    }
    if (Math.abs(body.x) > size) [body.x, body.vx] = [clamp(body.x, size), -bounce * body.vx];
    if (Math.abs(body.z) > size) [body.z, body.vz] = [clamp(body.z, size), -bounce * body.vz];
    yield body;
  }
}
