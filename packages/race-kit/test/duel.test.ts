import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createDuelClient } from '../src/duel/client.js';
import { createDuel } from '../src/duel/index.js';

const SEEDED = { seed: 4, numRuns: 15 };

function frames(options) {
  const duel = createDuel(options);
  return Array.from({ length: 200 }, () => duel.step()).filter(Boolean);
}

test('with neither control, level cars at speed v and delay D each see themselves v·D ahead', () => {
  const ahead = (own, speed, delay) => {
    const client = createDuelClient(own, { delta: undefined, deadReckoning: false });
    client.receive({ sender: 1 - own, time: 0, position: [0, 0], velocity: [speed, 0] }, delay);
    const view = client.draw(delay, (speed * delay) / 1000);
    expect(view[own] - view[1 - own]).toBeCloseTo((speed * delay) / 1000, 9);
  };
  fc.assert(fc.property(fc.nat(1), fc.nat(90), fc.nat(500), ahead), SEEDED);
});

test('with no loss and delays within Δ, both clients draw exactly the same', () => {
  const same = (seed, latency, deadReckoning) => {
    const all = frames({ seed, link: { latency, jitter: 40, duplication: 0.2 }, delta: 150, deadReckoning });
    expect(all.length).toBeGreaterThan(180);
    for (const { views } of all) expect(views[0]).toEqual(views[1]);
  };
  fc.assert(fc.property(fc.nat(999), fc.nat(110), fc.boolean(), same), SEEDED);
}, 60_000);

test('dead reckoning covers the holes that loss leaves', () => {
  const worst = (deadReckoning) => {
    const all = frames({ seed: 1, link: { latency: 100, loss: 0.2 }, delta: 150, deadReckoning });
    return Math.max(...all.map(({ views }) => Math.abs(views[0][1] - views[1][1])));
  };
  expect(worst(false)).toBeGreaterThan(0.9);
  expect(worst(true)).toBeLessThan(0.1);
});
