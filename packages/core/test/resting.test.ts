import { describe, expect, it } from 'vitest';
import { projectile } from '../src/index.js';
import { between, draw, errors, frameAt, least, most, stream } from './support/play.js';

const BALL = { ...projectile({ gravity: [0, -10, 0] }), convergence: false };
const heights = (frames) => frames.map(({ y }) => y);

describe.each([
  ['with velocities', undefined],
  ['from positions only', () => ({ velocity: undefined })],
])('a ball, %s,', (_, fields) => {
  const watch = (motion, to, options = BALL) =>
    draw(options, stream(motion, { to, interval: 50, delay: 300, fields }), { to });
  /** At rest at a height of 2 until 1 s, then thrown up at 5 m/s. */
  const thrown = (time) => 2 + Math.max(0, time / 1000 - 1) * (5 - 5 * (time / 1000 - 1));

  it.each([
    ['rests', [0, -9.8, 0], () => [1, 0.11, 2]],
    ['rolls', [0, -9.8, 0], (time) => [time / 250, 0.11, 0]],
    ['rolls in pixels', [0, 1800], (time) => [time / 5, 580, 0]],
    ['rolls under slanted gravity', [6, -8, 0], (time) => [time * 0.004, time * 0.003, 1]],
  ])('%s exactly', (_, gravity, motion) => {
    expect(most(errors(between(watch(motion, 4000, projectile({ gravity })), 3000), motion))).toBeLessThan(1e-9);
  });

  it.each([0, 25])('falls from the top of its flight, %d ms from a snapshot', (phase) => {
    const flight = (time) => [0, -5 * ((time - 1000 - phase) / 1000) ** 2, 0];
    expect(most(errors(between(watch(flight, 2000), 1200), flight))).toBeLessThan(0.1);
  });

  it('lands at the height where it rested', () => {
    const frames = between(
      watch((time) => [0, Math.max(2, thrown(time)), 0], 3000),
      500,
    );
    expect(most(heights(frames))).toBeGreaterThan(3);
    expect(least(heights(frames))).toBe(2);
  });

  it('falls on, and forgets that height, once it is seen lower', () => {
    const rebound = (time) => {
      const seconds = (time - 2400) / 1000;
      return [0, seconds < 0 ? thrown(time) : thrown(2400) + seconds * (9 - 5 * seconds), 0];
    };
    expect(frameAt(watch(rebound, 4000), 4000).y).toBeCloseTo(rebound(4000)[1], 0);
  });
});
