import { expect, it } from 'vitest';
import { createRemotes, createRoutes } from '../src/index.js';
import { between, draw, mean, play, stream } from './support/play.js';

const WIDTH = 200;
const ROUND_MS = 10_000;
const wrap = { x: [0, WIDTH] };

/** A winding road across the world at 20 m/s, whose ends meet. */
function road(time) {
  const phase = (2 * Math.PI * time) / ROUND_MS;
  return [(WIDTH * time) / ROUND_MS, 0, 6 * Math.sin(3 * phase) + 3 * Math.sin(5 * phase)];
}

const wrapped = (time) => ({ position: road(time).with(0, road(time)[0] % WIDTH) });
const packets = (from, to, id) => stream(road, { from, to, id, delay: 1000, fields: wrapped });

function errorOf({ time, x, z }) {
  const [trueX, , trueZ] = road(time);
  return Math.hypot(x - trueX - WIDTH * Math.round((x - trueX) / WIDTH), z - trueZ);
}

it('the second time round a wrapping world, the route is recognised, over the edge too', () => {
  const remotes = createRemotes({ wrap });
  const models = new Set();
  const each = (now) => now > 1.2 * ROUND_MS && models.add(remotes.diagnostics('a').model);
  const frames = play(remotes, packets(0, 4 * ROUND_MS), { to: 4 * ROUND_MS, each });
  expect([...models]).toEqual(['route']);
  const first = mean(between(frames, 3000, ROUND_MS).map(errorOf));
  const later = between(frames, 1.3 * ROUND_MS).map(errorOf);
  expect(mean(later)).toBeLessThan(0.1 * first);
  expect(Math.max(...later)).toBeLessThan(0.3 * first);
});

it('saved routes serve in a wrapping world, however many times round they were recorded', () => {
  const teacher = createRemotes({ wrap, routes: createRoutes({ capacity: 256 }) });
  play(teacher, packets(0, 6 * ROUND_MS, 'teacher'), { to: 6 * ROUND_MS, step: 100 });
  const saved = teacher.routes.save();
  expect(saved.trails[0][0][1]).toBeGreaterThan(3 * WIDTH);
  const routes = createRoutes();
  routes.load(saved);
  const error = (options) => mean(between(draw(options, packets(0, ROUND_MS), { to: ROUND_MS }), 3000).map(errorOf));
  expect(error({ wrap, routes })).toBeLessThan(0.15 * error({ wrap }));
});
