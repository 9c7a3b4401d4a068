// Cars in an arena, as in car football and car combat: they chase a goal that keeps moving, boost, jump, flip and bump.
import { approach, Body, clamp, ease, type Simulation, TICK, wrapAngle } from './body.js';
import type { Random } from './random.js';

export function* rover(random: Random): Simulation {
  const [top, gravity, size] = [random.spread(10, 18), random.spread(5.5, 14), random.spread(25, 70)];
  const [turnRate, wheelLag, slip] = [random.spread(1.4, 2.8), random.spread(0.06, 0.25), random.spread(0.04, 0.25)];
  const [thrust, fastest] = [top * random.between(0.7, 1.3), top * random.between(1.3, 1.7)];
  const [jumps, boosts, bumps] = [
    random.sometimes(0.8, 0.15, 0.5),
    random.sometimes(0.85, 0.2, 0.6),
    random.spread(0.03, 0.2),
  ];
  const [stick, pitch, yaw] = [random.spread(0.15, 0.5), 0.6, 0.6].map((seconds) => random.wander(seconds));
  const isDigital = random.chance(0.3);
  const body = new Body();
  let goal = { x: size / 2, z: 0 };
  let [heading, wheel, throttle, boostFor, flipIn, floatFor] = [0, 0, 1, 0, Infinity, 0];

  for (;;) {
    if (body.rangeOf(goal) < 5 || random.happens(0.4))
      goal = { x: random.between(-size, size), z: random.between(-size, size) };
    if (random.happens(throttle === 1 ? 0.4 : 2.5)) throttle = throttle === 1 ? random.pick([0, 0, -1]) : 1;
    if (random.happens(boosts)) boostFor = random.spread(0.15, 1.5);
    const wanted = clamp(1.3 * wrapAngle(body.bearingOf(goal) - heading) + 0.5 * stick(), 1);
    wheel = ease(wheel, isDigital ? Math.round(wanted) : wanted, wheelLag);
    const [climb, swing] = [0.5 + 0.6 * pitch(), heading + 0.8 * yaw()];
    let speed = body.groundSpeed;
    boostFor -= TICK;
    flipIn -= TICK;
    floatFor -= TICK;

    if (body.y <= 0) {
      heading += wheel * turnRate * Math.min(1, speed / (0.4 * top)) * TICK;
      const travel = speed > 0 ? Math.atan2(body.vz, body.vx) : heading;
      if (throttle === 1) speed += Math.max(0, thrust * (1 - speed / top)) * TICK;
      else speed = approach(speed, 0, thrust * (throttle === 0 ? 0.35 : 2.2));
      speed += ((boostFor > 0 ? 0.7 * thrust : 0) - 0.2 * wheel * wheel * speed) * TICK;
      body.head(ease(travel, travel + wrapAngle(heading - travel), slip), Math.min(speed, fastest));
      if (random.happens(jumps)) {
        [body.vy, floatFor] = [0.45 * gravity, random.between(0.03, 0.2)];
        flipIn = random.chance(0.7) ? random.spread(0.08, 0.7) : Infinity;
      }
    } else {
      body.vy += (floatFor > 0 ? 1.2 : -1) * gravity * TICK;
      if (boostFor > 0) {
        body.push(swing, 0.7 * thrust * Math.cos(climb) * TICK);
        body.vy += 0.7 * thrust * Math.sin(climb) * TICK;
      }
      if (flipIn <= 0) {
        body.push(heading + random.normal() * 0.7, 0.35 * top);
        [body.vy, flipIn] = [0.4 * body.vy, Infinity];
      }
      body.slow(Math.min(1, fastest / speed));
      if (speed > 1) heading = ease(heading, heading + wrapAngle(Math.atan2(body.vz, body.vx) - heading), 0.4);
    }
    if (random.happens(bumps)) {
      body.push(heading + Math.PI + random.normal(), speed * random.between(0.05, 0.6));
      body.vy += random.sometimes(0.5, 0.5, 4);
    }
    body.move();
    if (body.y <= 0) body.y = body.vy = 0;
    yield body;
  }
}
