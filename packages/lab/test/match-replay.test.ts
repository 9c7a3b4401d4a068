import { straightLine } from '@ghostline/core';
import { describe, expect, it } from 'vitest';
import { measure, replay, replayMatch } from '../src/replay/index.js';
import { distanceFromPath } from '../src/replay/stray.js';

const at = (x, y = 0, z = 0) => ({ x, y, z });
const runOf = (from, to, place) => ({
  name: 'run',
  samples: Array.from({ length: (to - from) / 50 + 1 }, (_, i) => ({ time: from + 50 * i, position: place(50 * i) })),
});
const eight = (time) => at(40 * Math.sin(time / 1273), 0, 20 * Math.sin((2 * time) / 1273));
const link = { latency: 300, jitter: 50, loss: 0.1, seed: 4 };

describe('replayMatch', () => {
  it('draws a match of one run as replay does', () => {
    const run = runOf(700, 5000, eight);
    expect(replayMatch({ name: 'alone', runs: [run] }, {}, { link })).toEqual([replay(run, {}, { link })]);
  });

  it('gives each run a link of its own, by seed', () => {
    const run = runOf(0, 5000, eight);
    const options = { predictor: straightLine() };
    const [first, second] = replayMatch({ name: 'twins', runs: [run, run] }, options, { link });
    expect(second).not.toEqual(first);
    expect(second).toEqual(replay(run, options, { link: { ...link, seed: 5 } }));
  });

  it('lets a later player follow the route of an earlier one', () => {
    const runs = [runOf(0, 16_000, eight), runOf(20_000, 27_000, eight)];
    const errorOf = (played) => measure(played, { skip: 2000 }).meanError;
    const [, shared] = replayMatch({ name: 'relay', runs }, {}, { link: { latency: 1000 } });
    expect(errorOf(shared)).toBeLessThan(errorOf(replay(runs[1], {}, { link: { latency: 1000 } })) / 2);
  });

  it('updates once a frame, removes each run as it ends, and skips the time in which nobody plays', () => {
    const calls = [];
    const subject = {
      receive: (id, { time }, now) => calls.push(`${id} of ${time} at ${now}`),
      update: (now) => calls.push(now),
      pose: () => ({ position: at(0) }),
      remove: (id) => calls.push(`remove ${id}`),
    };
    const runs = [runOf(1e12, 1e12 + 100, at), runOf(0, 100, at), runOf(0, 200, at)];
    replayMatch({ name: 'gap', runs }, subject, { link: { latency: 100 }, frameRate: 10 });
    expect(calls).toEqual([
      ...[0, '1 of 0 at 100', '2 of 0 at 100', 100, 'remove 1', '2 of 100 at 200', 200, 'remove 2'],
      ...[1e12, `0 of ${1e12} at ${1e12 + 100}`, 1e12 + 100, 'remove 0'],
    ]);
  });

  it('names what is wrong', () => {
    expect(() => replayMatch({ name: 'none', runs: [] })).toThrow(/a match must be .* 1 or more runs/);
    expect(() => replayMatch({ runs: [runOf(0, 100, at)] }, {}, { send() {} })).toThrow('has no option "send"');
    expect(() => measure([], { pathWindow: -1 })).toThrow(/"pathWindow".*0 or more/);
  });
});

describe('stray', () => {
  /** Ten frames a second, one unit apart along x. */
  const framesOf = (draw) => Array.from({ length: 201 }, (_, i) => ({ time: 100 * i, truth: at(i), drawn: draw(i) }));

  it('counts the distance across the path, and lag only past the window', () => {
    const frames = framesOf((i) => at(i - 4, 3));
    expect(measure({ frames }, { skip: 1000 })).toMatchObject({ meanError: 5, stray: 3 });
    expect(measure({ frames }, { skip: 1000, pathWindow: 300 }).stray).toBeCloseTo(Math.hypot(1, 3));
  });

  it('is the 99th percentile of all the frames of a match, not a mean of its runs', () => {
    const [two, three, none] = [2, 3, 0].map((count) => ({ frames: framesOf((i) => at(i, i < count ? 7 : 0)) }));
    expect([two, three, [three, none]].map((played) => measure(played).stray)).toEqual([0, 7, 0]);
  });

  it('takes the line across a teleport for no part of the path', () => {
    const frames = [0, 1, 101, 102].map((x, i) => ({ truth: at(x), drawn: at(41), teleporting: i === 1 || i === 2 }));
    expect(distanceFromPath(frames, 5)(0)).toBe(40);
  });

  it('finds the nearest stretch of a path that doubles back', () => {
    const frames = Array.from({ length: 300 }, (_, i) => ({ truth: eight(60 * i), drawn: eight(777 * i) }));
    const strayOf = distanceFromPath(frames, 40);
    for (let i = 40; i < 260; i++) {
      const eachSegment = frames
        .slice(i - 40, i + 40)
        .map((from, k) => distanceFromPath([{ ...from, drawn: frames[i].drawn }, frames[i - 39 + k]], 1)(0));
      expect(strayOf(i)).toBeCloseTo(Math.min(...eachSegment), 9);
    }
  });
});
