import { describe, expect, it } from 'vitest';
import { createInterpolator, createRemotes } from '../src/index.js';
import { line } from './support/motions.js';
import { listening, play, stream } from './support/play.js';

/** The drawn health at each 10 ms, where snapshots carry `valuesAt(time)`. */
function healths(remotes, valuesAt, more) {
  const drawn = [];
  const fields = (time) => ({ values: valuesAt(time), ...more?.(time) });
  const each = (now) => (drawn[now / 10] = remotes.pose('a')?.values.health);
  play(remotes, stream(line, { to: 3000, delay: 80, fields }), { to: 3000, each });
  return (...times) => times.map((time) => drawn[time / 10]);
}
const near = (...values) => values.map((value) => expect.closeTo(value));
const hit = (time) => ({ health: time < 2000 ? 100 : 60 });

describe.each([
  ['a delay', () => createRemotes({ delay: 250 })],
  ['an interpolator', () => createInterpolator({ delay: 250 })],
])('values under %s', (_, create) => {
  it("are interpolated on the pose's timeline", () => {
    expect(healths(create(), (time) => ({ health: time / 10 }))(1000, 1530, 2770)).toEqual(near(75, 128, 252));
  });

  it('change over the last interval, when they are sent only on change', () => {
    const valuesAt = (time) => (time === 0 || time === 2000 ? hit(time) : undefined);
    expect(healths(create(), valuesAt)(2150, 2200, 2250, 3000)).toEqual(near(100, 80, 60, 60));
  });

  it('jump with a teleport', () => {
    expect(healths(create(), hit, (time) => ({ teleport: time === 2000 }))(2240, 2250)).toEqual([100, 60]);
  });
});

describe('values at the present', () => {
  it('glide to the newest over one interval, and never overshoot it', () => {
    expect(healths(createRemotes(), hit)(2080, 2130, 2180, 2500)).toEqual(near(100, 80, 60, 60));
  });

  it('come from a late snapshot too, unless a newer one had them', () => {
    const remotes = createRemotes();
    remotes.receive('a', { time: 0, position: [0, 0], values: { health: 100, fuel: 9 } }, 0);
    remotes.receive('a', { time: 200, position: [0, 0], values: { health: undefined, fuel: 7 } }, 200);
    remotes.receive('a', { time: 100, position: [0, 0], values: { health: 60, fuel: 8 } }, 210);
    remotes.update(1000);
    expect(remotes.pose('a').values).toEqual({ health: 60, fuel: 7 });
  });

  it('are empty for an entity that has none', () => {
    const remotes = createRemotes();
    remotes.receive('a', { position: [0, 0] }, 0);
    expect(remotes.pose('a').values).toEqual({});
  });

  it.each(
    [
      { health: Number.NaN },
      { health: '80' },
      [80],
      80,
      JSON.parse('{"__proto__": 1}'),
      Object.fromEntries(Array.from({ length: 65 }, (_, i) => [i, i])),
    ].map((values) => [values]),
  )('are refused if malformed: %#', (values) => {
    const { remotes, warnings } = listening();
    expect(remotes.receive('a', { position: [0, 0], values }, 0)).toBe('invalid');
    expect(warnings).toEqual([expect.stringContaining('"values"')]);
  });
});
