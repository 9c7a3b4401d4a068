import { describe, expect, it } from 'vitest';
import { createRemotes } from '../src/index.js';
import { most, steps } from './support/play.js';
import { createTableWorld, disc, nudge, playTable } from './support/table.js';

describe('only near bodies are simulated', () => {
  const passing = { start: { me: disc(0), comet: disc(-30, 2, 20), rock: disc(100) }, radius: 5, ticks: 160 };

  it('and the rest are drawn by the predictor, with no jump between the two', () => {
    const { simulated, drawn, errors } = playTable(passing);
    expect([20, 75, 150].map((tick) => simulated[tick].toSorted())).toEqual([['me'], ['comet', 'me'], ['me']]);
    expect(drawn('rock').at(-1).x).toBe(100);
    expect(most(errors('comet', 30))).toBeLessThan(0.05);
    expect(most(steps(drawn('comet').slice(20)).map((step) => Math.abs(step - 0.4)))).toBeLessThan(0.02);
  });

  it('with no jump where the two disagree', () => {
    const server = (_, __, inputs) => (inputs.comet = { push: -4 });
    const { drawn, simulated } = playTable({
      ...passing,
      server,
      lag: 25,
      predictInput: () => ({ push: 20 }),
      ticks: 220,
    });
    expect(simulated.some((ids) => ids.includes('comet'))).toBe(true);
    expect(most(steps(drawn('comet').slice(20)).map(Math.abs))).toBeLessThan(0.9);
  });

  it('and a fast one is taken in before it hits', () => {
    const { errors } = playTable({ start: { me: disc(0), shell: disc(-60, 0, 45) }, radius: 2, ticks: 75 });
    expect(most(errors('me'))).toBeLessThan(1e-9);
  });

  it('and a far one that the server leaves out despawns', () => {
    const server = nudge('rock', 30, (_, bodies) => delete bodies.rock);
    expect(playTable({ ...passing, server }).despawns).toEqual(['rock']);
  });
});

describe('the predictor of far bodies', () => {
  function timesPassed(radius, rockAt = () => disc(100)) {
    const times = [];
    const remotes = { ...createRemotes(), receive: (id, { time }) => id === 'rock' && times.push(time) };
    const stateAt = (tick) => ({ tick, bodies: { me: disc(0), rock: rockAt(tick) } });
    const { world } = createTableWorld({ remotes, state: stateAt(0), radius });
    for (let tick = 1; tick <= 11; tick++) world.reconcile(stateAt(tick), 0);
    return times;
  }

  it('gets ten snapshots a second, and none if every body is simulated', () => {
    expect([timesPassed(5), timesPassed(Infinity)]).toEqual([[20, 120, 220], []]);
  });

  it('gets a teleport or new data at once', () => {
    expect(timesPassed(5, (tick) => ({ ...disc(100), teleport: tick === 3 }))).toEqual([20, 60, 160]);
    expect(timesPassed(5, (tick) => ({ ...disc(100), data: { isLit: tick >= 3 } }))).toEqual([20, 60, 160]);
  });
});
