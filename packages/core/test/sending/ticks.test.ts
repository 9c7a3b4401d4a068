import { describe, expect, it } from 'vitest';
import { createRemotes, createSender, errorThreshold, periodic, straightLine } from '../../src/index.js';
import { between, most, play, xs } from '../support/play.js';
import { sentBy } from './laps.js';

const reads = (hertz, ms, xAt) =>
  Array.from({ length: (ms * hertz) / 1000 }, (_, i) => (i * 1000) / hertz).map((time) => ({
    time,
    position: [xAt(time), 0],
  }));

describe('a sender that is read faster than the physics steps', () => {
  const stepped = (hertz) => (time) => (Math.floor((time * hertz) / 1000) * 20) / hertz;
  const rule = errorThreshold({ distance: 0.5 });

  it.each([
    [60, 144],
    [60, 75],
    [60, 240],
    [50, 60],
  ])('sends under two packets a second: steps at %i Hz, reads at %i', (stepHertz, readHertz) => {
    expect(sentBy(createSender({ rule }), reads(readHertz, 20_000, stepped(stepHertz))).length).toBeLessThan(40);
  });

  it('still tells of a stop', () => {
    const sent = sentBy(
      createSender({ rule }),
      reads(144, 4000, (time) => stepped(60)(Math.min(time, 3000))),
    );
    expect(sent.at(-1)).toMatchObject({ position: { x: 60 }, velocity: { x: 0 } });
    expect(sent.at(-1).time).toBeLessThan(3100);
  });
});

it.each([periodic(), errorThreshold({ distance: 0.5 })])(
  'takes an undeclared respawn for a teleport, under $name',
  (rule) => {
    const xAt = (time) => time / 50 + (time < 3020 ? 0 : 100);
    const packets = sentBy(createSender({ rule }), reads(60, 5000, xAt)).map((snapshot) => ({
      snapshot,
      arrivedAt: snapshot.time + 80,
    }));
    const frames = play(createRemotes({ predictor: straightLine(), heartbeat: rule.heartbeat }), packets, { to: 5000 });
    expect(most(frames.map(({ time, x }) => x - xAt(time)))).toBeLessThan(0.5);
    expect(xs(between(frames, 3700, 3700))).toEqual([expect.closeTo(xAt(3700), 0)]);
  },
);
