import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bucketSync, deltaCausality } from '../../src/index.js';
import { SEEDED } from './laps.js';

const SCHEMES = [
  ['Δ-causality', () => deltaCausality({ delta: 100 }), 145],
  ['bucket synchronisation', () => bucketSync(), 180],
];

test.each(SCHEMES)(
  '%s: on the deadline is in time, after it is late, and before it nothing is out',
  (_, create, deadline) => {
    const playout = create();
    const message = { time: 45, sender: 1 };
    expect(playout.add({ time: 45, sender: 2 }, deadline + 0.001)).toBe('late');
    expect(playout.add(message, deadline)).toBe('accepted');
    expect(playout.release(deadline - 0.001)).toEqual([]);
    expect(playout.release(deadline)).toEqual([message]);
    expect(playout.add({ time: 45, sender: '1' }, deadline)).toBe('duplicate');
    playout.release(deadline + 1);
    expect(playout.add(message, deadline)).toBe('late');
    playout.clear();
    expect(playout.add(message, 45)).toBe('accepted');
  },
);

test.each(SCHEMES)(
  '%s: with delays up to the limit, terminals agree exactly, in any order of arrival',
  (_, create) => {
    const sent = fc.array(
      fc.record({ time: fc.nat(60), sender: fc.nat(2), delays: fc.tuple(fc.nat(100), fc.nat(100), fc.nat(100)) }),
      { maxLength: 40, size: 'max' },
    );
    const agree = (drafts) => {
      const messages = drafts.map((draft, sequence) => ({ ...draft, sequence }));
      const ordered = messages.toSorted((a, b) => a.time - b.time || a.sender - b.sender || a.sequence - b.sequence);
      for (const terminal of [0, 1]) {
        const [playout, log] = [create(), []];
        for (let now = 0; now <= 200; now++) {
          // The third delay is a second copy's.
          for (const each of messages)
            if ([each.delays[terminal], each.delays[2]].includes(now - each.time)) playout.add(each, now);
          log.push(...playout.release(now).map(({ sequence }) => [sequence, now]));
        }
        expect(log).toEqual(ordered.map(({ sequence, time }) => [sequence, playout.deadline(time)]));
      }
    };
    fc.assert(fc.property(sent, agree), SEEDED);
  },
  60_000,
);

test('messages from the far future cannot crowd out the present, and bad ones do not throw', () => {
  const playout = deltaCausality({ capacity: 2 });
  const receipts = [1e9, 2e9, 3e9, 0].map((time) => playout.add({ time, sender: 'a' }, 0));
  expect(receipts).toEqual(['accepted', 'accepted', 'full', 'accepted']);
  expect([playout.size, playout.release(150).length]).toEqual([2, 1]);
  for (const bad of [null, {}, { time: Number.NaN, sender: 1 }, { time: 1, sender: 1, sequence: 'x' }])
    expect(playout.add(bad, 0)).toBe('invalid');
  expect(() => deltaCausality({ delta: -1 })).toThrow(/"delta"/);
});
