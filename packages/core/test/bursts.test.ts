import { describe, expect, it } from 'vitest';
import { character, createRemotes } from '../src/index.js';
import { between, draw, errors, most, stream } from './support/play.js';

const DELAY = 200;
const walking = (time) => [0.12 * time, 0, 0];
/** Of drawing the newest snapshot as it is. */
const RAW_ERROR = 0.12 * (DELAY + 50);

/** Positions with no time, each of which is handled at `handledAt(arrival)`, in order. */
function worstError(options, handledAt, since) {
  const packets = stream(walking, { to: 8000, delay: DELAY, fields: () => ({ time: undefined, velocity: undefined }) });
  const held = packets.map((packet, i) => ({ ...packet, arrivedAt: handledAt(packet.arrivedAt) + i / 100 }));
  return most(errors(between(draw({ ...options, latency: DELAY }, held, { to: 8000 }), since), walking));
}

describe.each([
  ['a vehicle', {}],
  ['a character', character()],
  ['a character whose interval is declared', { ...character(), interval: 100 }],
])('with no times in its snapshots, %s', (_, options) => {
  it('is not thrown by a first snapshot that arrives with the second', () => {
    const handledAt = (arrival) => Math.max(arrival, DELAY + 99);
    expect(worstError(options, handledAt, 0)).toBeLessThan(2 * RAW_ERROR);
    expect(worstError(options, handledAt, 1500)).toBeLessThan(1);
  });

  it('is not thrown by the backlog of a page that was loading', () => {
    const handledAt = (arrival) => Math.max(arrival, 1695);
    expect(worstError(options, handledAt, 0)).toBeLessThan(2 * RAW_ERROR);
    expect(worstError(options, handledAt, 3000)).toBeLessThan(RAW_ERROR / 10);
  });

  it('stays near on a page that handles messages three times a second', () => {
    expect(worstError(options, (arrival) => Math.ceil(arrival / 330) * 330, 1500)).toBeLessThan(2 * RAW_ERROR);
  });
});

it.each([
  [60, 30],
  [120, 60],
])('finds the interval of %i snapshots a second with no times, handled in %i frames', (rate, fps) => {
  const fields = () => ({ time: undefined, velocity: undefined });
  const packets = stream(walking, { to: 8000, interval: 1000 / rate, delay: DELAY, fields }).map((packet, i) => ({
    ...packet,
    arrivedAt: (Math.ceil((packet.arrivedAt * fps) / 1000 - 1e-6) * 1000) / fps + (i % 2 ? 0 : 0.01),
  }));
  const frames = draw({ latency: DELAY }, packets, { to: 8000 });
  expect(most(errors(between(frames, 4000), walking))).toBeLessThan(RAW_ERROR / 10);
});

it('accepts all of a burst that follows hard on an early snapshot', () => {
  const remotes = createRemotes({ latency: DELAY });
  const arrivals = [...Array.from({ length: 30 }, (_, i) => 100 * i), 2945, 2965, 2965.1];
  const receipts = arrivals.map((arrivedAt, i) => remotes.receive('a', { position: walking(100 * i) }, arrivedAt));
  expect(new Set(receipts)).toEqual(new Set(['accepted']));
});
