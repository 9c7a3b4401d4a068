import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createRecorder, loadRuns } from '../src/index.js';
import { file, fixture } from './scratch.js';

it('writes version 1, which reads back', () => {
  const recorder = createRecorder();
  const position = { x: 1, y: 2, z: 3 };
  recorder.record('red', { time: 1000, position, velocity: [10, 0, 0], rotation: { x: 0, y: 0, z: 0, w: 1 } });
  recorder.record('Zoë, "Z"', { time: 1000, position: { x: 5, y: 6 }, rotation: 0.5 });
  position.x = 2;
  recorder.record('red', { time: 1100, position, velocity: [10, 0], rotation: [0, 1, 0, 0] });
  recorder.record('Zoë, "Z"', { time: 1150, position: [500, 6.25], teleport: true });
  expect(recorder.toCsv()).toBe(readFileSync(fixture('recording-v1.csv'), 'utf8'));

  const [red, other] = loadRuns(fixture('recording-v1.csv'));
  expect(red.samples[1]).toEqual({
    time: 100,
    position,
    velocity: { x: 10, y: 0, z: 0 },
    rotation: { x: 0, y: 1, z: 0, w: 0 },
  });
  expect(other).toEqual({
    name: 'recording-v1.csv: Zoë, "Z"',
    samples: [
      { time: 0, position: { x: 5, y: 6, z: 0 }, rotation: 0.5 },
      { time: 150, position: { x: 500, y: 6.25, z: 0 }, teleport: true },
    ],
  });
  expect(() => loadRuns(file(recorder.toCsv().replace('recording 1', 'recording 2')))).toThrow(/version 2/);
});

it('keeps only the newest samples', () => {
  const recorder = createRecorder({ capacity: 4 });
  for (let i = 0; i < 1001; i++) recorder.record(i % 2, { time: i, position: [i, 0] });
  expect(recorder.size).toBe(4);
  const xs = loadRuns(file(recorder.toCsv())).map(({ samples }) => samples.map(({ position }) => position.x));
  expect(xs).toEqual([
    [997, 999],
    [998, 1000],
  ]);
  recorder.clear();
  expect([recorder.size, recorder.record(0, { time: 0, position: [0, 0] })]).toEqual([0, true]);
});

it('skips what is too soon, late or unusable, but no teleport', () => {
  const recorder = createRecorder({ interval: 50 });
  const record = (time, more) => recorder.record('a', { time, position: [0, 0], ...more });
  expect([record(0), record(49), record(50), record(20), record(51, { teleport: true })]).toEqual([
    true,
    false,
    true,
    false,
    true,
  ]);
  expect([record(200, { position: [Number.NaN, 0] }), record(undefined), recorder.record('a', null)]).toEqual([
    false,
    false,
    false,
  ]);
  expect(() => createRecorder({ capacity: 1.5 })).toThrow(/capacity/);
});

it('keeps an id from being a formula or a new row', () => {
  const recorder = createRecorder();
  recorder.record('=1+1\n2', { time: 0, position: [0, 0] });
  expect(recorder.toCsv()).toMatch(/,"'=1\+1 2"\n$/);
});
