import { describe, expect, it } from 'vitest';
import { createRemotes, interpolation, straightLine } from '../src/index.js';
import { headingOf, lapping, line } from './support/motions.js';
import {
  angleGap,
  between,
  draw,
  errors,
  frameAt,
  gap,
  least,
  listening,
  mean,
  most,
  play,
  steps,
  stream,
} from './support/play.js';

const PREDICTORS = [
  ['the default predictor', {}],
  ['interpolation', { predictor: interpolation() }],
];

describe.each([...PREDICTORS, ['the latency option', { latency: 300 }]])('results under %s', (_, options) => {
  const fields = (time) => ({ rotation: headingOf(lapping, time) });
  const packets = stream(lapping, { to: 30_000, delay: 300, jitter: 150, loss: 0.05, fields });

  /** The most by which two ways of drawing differ, in the frames that they share. */
  function difference(timing, otherTiming) {
    const byTime = new Map(draw(options, packets, { to: 30_000, ...timing }).map((frame) => [frame.time, frame]));
    const others = between(draw(options, packets, { to: 30_000, ...timing, ...otherTiming }), 3000);
    return most(
      others.map(
        ({ time, x, y, z, angle }) => gap(byTime.get(time), [x, y, z]) + angleGap(byTime.get(time).angle, angle),
      ),
    );
  }
  const hidden = { skip: (now) => now > 8000 && now < 24_000 };

  it('do not depend on the frame rate', () => expect(difference({}, { step: 70 })).toBeLessThan(1e-9));
  it('do not depend on frames skipped in a hidden tab', () => expect(difference({}, hidden)).toBeLessThan(1e-9));
  it.each([1.7e12, -1e6])('do not depend on a clock origin of %d', (origin) => {
    expect(difference({}, { origin })).toBeLessThan(0.02);
  });

  // Only frames tell how far the draw time is from arrivals, so a correction can start up to one frame apart.
  it.each([400, -200])('barely depend on frames when drawn %i ms ahead of arrivals', (lead) => {
    expect(difference({ lead }, { step: 30 })).toBeLessThan(0.6);
    expect(difference({ lead }, hidden)).toBeLessThan(0.3);
  });
});

describe('a draw time away from the arrivals', () => {
  it.each([
    [500, {}],
    [0, {}],
    [-200, {}],
    [-600, { predictor: straightLine() }],
  ])('is where the entity is drawn, at %i ms ahead', (lead, options) => {
    const frames = draw(options, stream(line, { to: 6000 }), { to: 6000, lead });
    expect(most(errors(between(frames, 3000), line))).toBeLessThan(0.05);
  });

  it('is where the default predictor draws, at 600 ms behind', () => {
    const frames = draw({}, stream(line, { to: 6000 }), { to: 6000, lead: -600 });
    expect(most(errors(between(frames, 3000), line))).toBeLessThan(0.05);
  });

  it.each([500, -300])('has corrections start from what was last drawn, at %i ms ahead', (lead) => {
    const remotes = createRemotes({ predictor: straightLine() });
    const last = play(remotes, stream(line, { to: 900 }), { to: 1000, lead }).at(-1);
    remotes.receive('a', { time: 950, position: [12, 0], velocity: [10, 0] }, 1000);
    remotes.update(1000 + lead);
    expect(remotes.pose('a').position.x).toBeCloseTo(last.x, 9);
  });

  it.each([500, 0, -300])('does not move the moment of a removal, at %i ms ahead', (lead) => {
    const remotes = createRemotes();
    play(remotes, stream(line, { to: 900 }), { to: 1000, lead });
    remotes.remove('a');
    expect(remotes.receive('a', { time: 980, position: [0, 0] }, 1030)).toBe('late');
    expect(remotes.receive('a', { time: 1020, position: [0, 0] }, 1070)).toBe('accepted');
  });
});

describe.each(PREDICTORS)('senders with their own clocks, under %s', (_, options) => {
  const ownClock = (time) => ({ time: time + 5e8 });
  /** How far behind the truth the last frame is, in ms, beyond what a shared clock and a steady link give. */
  function extraLag(frames, delay) {
    const { time, x } = frames.at(-1);
    return 100 * (draw(options, stream(line, { to: time, delay }), { to: time, step: 50 }).at(-1).x - x);
  }

  it('recover from a first packet that is 3 s late', () => {
    const packets = stream(line, { to: 25_000, fields: ownClock, delay: (time) => (time === 0 ? 3000 : 50) });
    const frames = draw({ ...options, latency: 50 }, packets.toSpliced(1, 29), { to: 25_000 });
    expect(least(steps(frames))).toBeGreaterThanOrEqual(0);
    expect(Math.abs(extraLag(frames, 50))).toBeLessThan(10);
  });

  it.each([1.001, 0.999])('follow a clock that runs at %f of the pace', (pace) => {
    const packets = stream(line, { to: 120_000, fields: (time) => ({ time: time * pace }) });
    const frames = draw({ ...options, latency: 50 }, packets, { to: 120_000, step: 50 });
    expect(least(steps(frames))).toBeGreaterThanOrEqual(0);
    expect(Math.abs(extraLag(frames, 50))).toBeLessThan(10);
  });

  it('follow a round trip that goes from 40 to 400 ms', () => {
    // An adaptive delay then takes its own time to shed what it added.
    const to = options.predictor ? 20_000 : 9000;
    let latency = 20;
    const packets = stream(line, { to, fields: ownClock, delay: (time) => (time < 5000 ? 20 : 200) });
    const each = (now) => {
      latency = now < 5500 ? 20 : 200;
    };
    const frames = draw({ ...options, latency: () => latency }, packets, { to, each });
    expect(least(steps(frames))).toBeGreaterThanOrEqual(0);
    expect(Math.abs(extraLag(frames, 200))).toBeLessThan(25);
  });

  it('follow a sender whose clock starts again', () => {
    const packets = stream(line, { to: 9000, fields: (time) => ({ time: time < 4000 ? time + 5e8 : time - 4000 }) });
    expect(Math.abs(extraLag(draw({ ...options, latency: 50 }, packets, { to: 9000 }), 50))).toBeLessThan(10);
  });
});

describe('the latency option', () => {
  it('keeps an offset for each entity, and asks for its latency by id', () => {
    const remotes = createRemotes({ predictor: straightLine(), latency: (id) => (id === '1' ? 100 : 300) });
    remotes.receive(1, { time: 7e9, position: [0, 0], velocity: [10, 0] }, 1000);
    remotes.receive(2, { time: -5, position: [0, 0], velocity: [10, 0] }, 1000);
    remotes.update(1100);
    expect([1, 2].map((id) => remotes.pose(id).position.x)).toEqual([2, 4]);
  });

  it('serves snapshots with no time, through jitter', () => {
    const fields = () => ({ time: undefined, velocity: undefined });
    const packets = stream(line, { to: 20_000, delay: 190, jitter: 20, fields });
    const frames = between(draw({ latency: 200 }, packets, { to: 20_000 }), 3000);
    expect(mean(errors(frames, line))).toBeLessThan(0.3);
    expect(least(steps(frames))).toBeGreaterThan(0);
  });

  it('does not take a burst of untimed snapshots for a burst of speed', () => {
    const fields = () => ({ time: undefined, velocity: undefined });
    const delay = (time) => (time >= 3000 && time < 3600 ? 3650 - time : 50);
    const frames = draw({ latency: 50 }, stream(line, { to: 8000, delay, fields }), { to: 8000 });
    // The stall lasts as long as 6 m takes.
    expect(most(errors(between(frames, 2000), line))).toBeLessThan(6);
    expect(frameAt(frames, 8000).x).toBeCloseTo(80, 0);
  });

  it('warns of a function that gives no latency', () => {
    const { remotes, warnings } = listening({ latency: () => undefined });
    expect(play(remotes, stream(line, { to: 1000 }), { to: 1000 }).at(-1).x).toBeCloseTo(9.5, 1);
    expect(warnings).toEqual([expect.stringContaining('"latency" function')]);
  });
});

it('warns once of two different clocks, names both remedies, and still draws', () => {
  const { remotes, warnings } = listening();
  const frames = play(remotes, stream(line, { to: 2000, fields: (time) => ({ time: time + 1.7e12 }) }), { to: 2000 });
  expect(warnings).toEqual([expect.stringMatching(/createClock.*latency/)]);
  expect(frames.at(-1).x).toBeCloseTo(19.5, 1);
});
