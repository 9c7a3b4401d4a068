// Aircraft, ships and snakes, which steer all the time; and things that a script moves.
import { Body, clamp, ease, type Simulation, TICK } from './body.js';
import type { Random } from './random.js';

export function* flyer(random: Random): Simulation {
  const [top, turnRate, lag] = [20, random.spread(0.03, 2.5), random.spread(0.03, 0.8)];
  const [steepness, throttling, isDigital] = [
    random.sometimes(0.5, 0.1, 0.7),
    random.sometimes(0.5, 0.05, 0.4),
    random.chance(0.35),
  ];
  const [stick, pitch, throttle] = [random.spread(0.2, 3), random.spread(0.8, 4), random.spread(0.8, 4)].map((s) =>
    random.wander(s),
  );
  const body = new Body();
  let [heading, turn, climb, speed] = [0, 0, 0, top];
  for (;;) {
    turn = ease(turn, isDigital ? Math.round(clamp(stick(), 1)) : clamp(stick(), 1.5), lag);
    heading += turn * turnRate * TICK;
    climb = ease(climb, steepness * pitch(), 2 * lag);
    speed = ease(speed, top * Math.max(0.1, 1 + throttling * throttle()), 0.8);
    body.head(heading, speed * Math.cos(climb));
    body.vy = speed * Math.sin(climb);
    body.move();
    yield body;
  }
}

/** A loop, a swing or an orbit, with weaving that may be out of step with it. */
export function* scripted(random: Random): Simulation {
  const [rate, stretch] = [(2 * Math.PI) / random.spread(3, 30), random.pick([0, 0.4, 0.7, 1, 1])];
  const isRepeated = random.chance(0.5);
  const waves = [0, 1, 2].map((axis) => {
    const times = isRepeated ? random.pick([2, 3, 4, 5]) : random.spread(1.5, 9);
    return {
      times,
      size: random.sometimes(axis === 1 ? 0.3 : 0.75, 0.3, 3) / times / times,
      phase: random.between(0, 7),
    };
  });
  const at = (angle: number): number[] =>
    [Math.cos(angle), 0, stretch * Math.sin(angle)].map(
      (x, axis) => 20 * (x + waves[axis].size * Math.sin(waves[axis].times * angle + waves[axis].phase)),
    );
  const body = new Body();
  for (let angle = 0; ; angle += rate * TICK) {
    [body.x, body.y, body.z] = at(angle);
    [body.vx, body.vy, body.vz] = at(angle + rate * 1e-4).map((x, axis) => (x - [body.x, body.y, body.z][axis]) / 1e-4);
    yield body;
  }
}
