import { expect, it } from 'vitest';
import { character, createCourse, createRemotes, routeMemory } from '../src/index.js';
import { at, between, draw, listening, most, play, steps, stream } from './support/play.js';

it('a hop on the spot leaves a body facing the way that it came', () => {
  const hopping = (time) => [Math.min(time, 2000) / 100, Math.max(0, 1 - ((time - 3400) / 400) ** 2), 0];
  const frames = between(draw({}, stream(hopping, { to: 6000 }), { to: 6000 }), 2900);
  expect(most(frames.map(({ angle }) => Math.abs(angle - Math.PI / 2)))).toBeLessThan(0.01);
  expect(frames.at(-1).rotation.x).toBeCloseTo(0);
});

it('configure does not move a character that is settling', () => {
  const packets = stream((time) => [time / 100, 0, 0], { to: 2000 });
  const remotes = createRemotes(character());
  const each = (now) => now === 2480 && remotes.configure({});
  expect(most(steps(between(play(remotes, packets, { to: 3000, step: 1, each }), 2000)).map(Math.abs))).toBeLessThan(
    0.03,
  );
});

it('a sender that returns long after its removal is let in, though its clock has been reset a little', () => {
  const remotes = createRemotes({ latency: 50 });
  play(remotes, [at(7900, 0, 100_000), at(8000, 1, 100_100)], { from: 100_000, to: 100_200 });
  remotes.remove('a');
  expect(remotes.receive('a', { time: 7950, position: [0, 0] }, 100_300)).toBe('late');
  expect(remotes.receive('a', { time: 100, position: [0, 0] }, 122_000)).toBe('accepted');
});

it('a course from another copy of the library is followed', () => {
  const points = [
    [0, 0],
    [100, 0],
  ];
  const { remotes, warnings } = listening({ course: Object.fromEntries(Object.entries(createCourse(points))) });
  expect(remotes.receive('a', { position: [0, 0], velocity: [10, 0] }, 0)).toBe('accepted');
  expect(remotes.diagnostics('a').model).toBe('course');
  expect(warnings).toEqual([]);
});

it('routeMemory refuses a capacity, and says where it belongs', () => {
  expect(() => routeMemory({ capacity: 1000 })).toThrow(/routeMemory.*createRoutes/);
});
