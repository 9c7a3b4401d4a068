// Characters seen from above, moved with keys, a stick or clicks.
import { Body, type Simulation, TICK } from './body.js';
import type { Random } from './random.js';

export function* walker(random: Random): Simulation {
  const controls = random.pick(['keys', 'keys', 'stick', 'clicks']);
  const [top, size, hold, rests] = [5, random.spread(8, 60), random.spread(0.3, 1.8), random.between(0.02, 0.4)];
  const [response, isLinear, dashes] = [
    random.spread(0.01, 0.4),
    random.chance(0.4),
    random.sometimes(0.25, 0.05, 0.4),
  ];
  const [thumb, wobble] = [random.wander(random.spread(0.2, 1.2)), controls === 'stick' ? random.spread(0.4, 2.5) : 0];
  const body = new Body();
  let goal = { x: size, z: 0 };
  let [angle, effort, decideIn] = [0, 1, 0];

  for (;;) {
    if (body.rangeOf(goal) < 2 || random.happens(0.15))
      goal = { x: random.between(-size, size), z: random.between(-size, size) };
    decideIn -= TICK;
    if (decideIn <= 0) {
      decideIn = hold * Math.exp(0.6 * random.normal());
      effort = random.chance(rests) ? 0 : controls === 'stick' && random.chance(0.3) ? random.between(0.3, 1) : 1;
      angle = body.bearingOf(goal) + random.normal();
      if (controls === 'keys') angle = (Math.round((4 * angle) / Math.PI) * Math.PI) / 4;
    }
    angle += wobble * thumb() * TICK;
    const [x, z] = [effort * top * Math.cos(angle) - body.vx, effort * top * Math.sin(angle) - body.vz];
    const lacking = Math.sqrt(x * x + z * z);
    const share = lacking < 0.01 ? 1 : Math.min(1, (TICK / response) * (isLinear ? top / 2 / lacking : 1));
    body.vx += x * share;
    body.vz += z * share;
    if (random.happens(dashes)) body.head(angle, 2.5 * top);
    body.move();
    yield body;
  }
}
