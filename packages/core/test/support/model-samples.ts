import { lapping, WALKERS } from './motions.js';
import { draw, positionsOnly, stream } from './play.js';

const walk = WALKERS.dodges(1);
const jumping = (time) => {
  const [x, , z] = walk(time);
  const t = (time % 1700) / 1000;
  return [x, Math.max(0, t * (7 - 10 * t)), z];
};

/** Raw forecasts that between them use every feature and term. */
export const modelSamples = (predictor) =>
  [
    stream(lapping, { to: 30_000, delay: 1000 }),
    stream(jumping, { to: 30_000, interval: 50, delay: 100 }),
    stream(jumping, { to: 30_000, interval: 50, delay: 100, fields: positionsOnly }),
  ].flatMap((packets) =>
    draw({ predictor, convergence: false }, packets, { to: 30_000, step: 1130 }).flatMap(({ x, y, z }) => [x, y, z]),
  );
