import { createCourse, straightLine } from '@ghostline/core';
import { describe, expect, it } from 'vitest';
import { inconsistencyRate, measure, replay } from '../src/replay/index.js';

const at = (x, y = 0) => ({ x, y, z: 0 });
/** Ten frames a second. */
const framesOf = (truths, drawn) => truths.map((x, i) => ({ time: 100 * i, truth: at(x), drawn: at(drawn[i]) }));
/** 10 s at 20 units a second. */
const steady = {
  name: 'steady',
  samples: Array.from({ length: 201 }, (_, i) => ({ time: 50 * i, position: at(i), velocity: at(20) })),
};

describe('measure', () => {
  it('gives the figures worked by hand', () => {
    // True steps are 1 3 5 7 9, and drawn ones 1 3 5 15 -1. Motion is scored from the fourth frame.
    const frames = framesOf([0, 1, 4, 9, 16, 25], [0, 1, 4, 9, 24, 23]);
    const packets = [0, 200, 400].map((time) => ({ time, bytes: 30 }));
    expect(measure({ frames, packets })).toEqual({
      frames: 6,
      meanError: 10 / 6,
      p95Error: 2,
      maxError: 8,
      stray: 0,
      errorIntegral: 1,
      maxJump: 10,
      roughness: expect.closeTo((2 + 10 + 16) / 6),
      jolt: 10 / 2,
      jerk: expect.closeTo((0 + 8 + 26) / 3 / 0.001),
      backward: 1 / 3,
      offCourse: undefined,
      packetsPerSecond: 5,
      bytesPerSecond: 150,
    });
    expect(measure({ frames, packets }, { from: 400, to: 500 })).toMatchObject({
      frames: 1,
      meanError: 8,
      packetsPerSecond: 10,
    });
  });

  it('counts a frame off the course only while the truth is on it', () => {
    const course = createCourse([at(0), at(10)], { width: 2 });
    const frames = [
      [0, 0.9],
      [0, 1.1],
      [5, 5],
      [0, 0],
    ].map(([y, drawnY], i) => ({ time: i, truth: at(i, y), drawn: at(i, drawnY) }));
    expect(measure({ frames }, { course }).offCourse).toBe(1 / 4);
  });

  it('refuses an empty span, and lets a subject that draws NaN get no score', () => {
    expect(() => measure(replay(steady), { from: 20_000 })).toThrow(/too few frames/);
    const lost = { receive() {}, frame: (now) => at(now > 5000 ? Number.NaN : 0) };
    expect(measure(replay(steady, lost)).meanError).toBeNaN();
  });
});

describe('replay', () => {
  it('finds no error and no roughness in reckoning of steady motion', () => {
    const measures = measure(replay(steady, { predictor: straightLine() }, { link: { latency: 300 } }), { from: 2000 });
    expect(measures.maxError).toBeLessThan(1e-6);
    expect(measures.roughness).toBe(1);
    expect(measures.packetsPerSecond).toBeCloseTo(10, 0);
  });

  it('carries any message to any subject, after the delay of the link', () => {
    let x = 0;
    const subject = {
      receive(text) {
        x = Number(text);
      },
      frame: () => at(x),
    };
    const send = ({ position }) => ({ message: String(position.x), bytes: 5 });
    const played = replay(steady, subject, { link: { latency: 500 }, send, frameRate: 20 });
    expect(played.frames[0].time).toBe(500);
    expect(measure(played)).toMatchObject({ meanError: 10, maxError: 10, bytesPerSecond: expect.closeTo(100) });
  });

  it('repeats with its seed', () => {
    const play = (seed) =>
      replay(steady, { predictor: false }, { link: { latency: 100, jitter: 80, loss: 0.2, seed } });
    expect(play(1)).toEqual(play(1));
    expect(play(1)).not.toEqual(play(2));
  });

  it('does not blame a subject for a teleport that it cannot know of', () => {
    const samples = steady.samples.map((one, i) => ({
      ...one,
      position: at(i > 100 ? i + 900 : i),
      teleport: i === 101,
    }));
    const played = replay({ name: 'jump', samples }, { predictor: straightLine() }, { link: { latency: 300 } });
    expect(measure(played).maxError).toBeLessThan(1e-6);
    expect(played.frames.filter((frame) => frame.teleporting).length / 60).toBeCloseTo(0.85, 1);
  });

  it('names what is wrong with its arguments', () => {
    expect(() => replay({ name: '', samples: steady.samples.toReversed() })).toThrow(/time of sample 1/);
    expect(() => replay(steady, {}, { latency: 5 })).toThrow(/no option "latency"/);
    expect(() => replay(steady, {}, { frameRate: 0 })).toThrow(/frame rate/);
  });
});

it('rates as inconsistent only opposite leads beyond the tie band', () => {
  const [first, second] = [
    [2, 2, -2, 0.4, 0],
    [3, -2, 2, -2, 2],
  ];
  expect(inconsistencyRate(first, second)).toBe(3 / 5);
  expect(inconsistencyRate(first, second, 0.5)).toBe(2 / 5);
  expect(() => inconsistencyRate(first, [1])).toThrow(/frame count/);
});
