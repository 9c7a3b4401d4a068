import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createRemotes } from '../src/index.js';
import { createTableWorld, disc, TICK } from './support/table.js';

describe('the states that a predicted world is given', () => {
  function create(options) {
    const remotes = createRemotes({ onWarning() {} });
    const state = { tick: 100, bodies: { me: disc(0, 0, 5) } };
    return { remotes, ...createTableWorld({ remotes, state, ...options }) };
  }
  const stateAt = (tick, x) => ({ tick, bodies: { me: disc(x, 0, 5) } });

  it('get receipts, and a burst of them costs one replay', () => {
    const { world, physics } = create();
    for (let i = 0; i < 10; i++) world.advance({});
    const receipts = [102, 104, 104, 103].map((tick) => world.reconcile(stateAt(tick, tick), 0));
    expect(receipts).toEqual(['accepted', 'accepted', 'duplicate', 'late']);
    expect(world.pendingInputs().map(({ tick }) => tick)).toEqual([105, 106, 107, 108, 109, 110]);
    world.advance({});
    expect(physics.steps).toBe(10 + 7);
  });

  it('give `step` the inputs of a player who has no body of that id', () => {
    const seen = [];
    const { world } = create({ step: (inputs) => seen.push(inputs) });
    world.reconcile({ ...stateAt(101, 0), inputs: { bob: [{ respawn: true }], cat: [null] } }, 0);
    world.advance({});
    expect(seen).toEqual([{ me: {}, bob: { respawn: true } }]);
  });

  it.each([
    [{ values: { shield: 1 } }, { values: {} }],
    [{ data: new Set([1]) }, { data: new Set([2]) }],
  ])('replace values and data that differ in any way: %#', (before, after) => {
    const { world, physics } = create({ state: { tick: 100, bodies: { me: { ...disc(0), ...before } } } });
    world.advance({});
    world.reconcile({ tick: 101, bodies: { me: { ...disc(0), ...after } } }, 0);
    world.advance({});
    expect(physics.save().me).toEqual({ ...disc(0), ...after });
  });

  it('are all gone from remotes once it is disposed', () => {
    const { world, remotes } = create({ radius: 5 });
    world.reconcile({ tick: 101, bodies: { me: disc(0), rock: disc(100) } }, 2020);
    expect(remotes.ids()).toEqual(['me', 'rock']);
    world.dispose();
    expect(remotes.ids()).toEqual([]);
  });

  it('move it on from far ahead, as after a hidden tab', () => {
    const { world, remotes } = create();
    world.reconcile(stateAt(5000, 77), 5000 * TICK);
    expect(world.advance({})).toBe(5001);
    remotes.update(world.time);
    expect(remotes.pose('me').position.x).toBeCloseTo(77.1);
  });

  it('are late when older than the history, and it recovers', () => {
    const { world, physics } = create({ history: 10 });
    for (let i = 0; i < 50; i++) world.advance({});
    expect([120, 145].map((tick) => world.reconcile(stateAt(tick, 70), 0))).toEqual(['late', 'accepted']);
    world.advance({});
    expect(physics.save().me.position[0]).toBeCloseTo(70.6);
  });

  it('never throw, whatever they hold', () => {
    const junk = fc.anything({ maxDepth: 2 });
    const bodies = fc.oneof(
      junk,
      fc.dictionary(fc.constantFrom('me', '__proto__', 'toString'), junk),
      fc.constant({ constructor: disc(1) }),
    );
    const states = fc.oneof(
      junk,
      fc.record(
        { tick: fc.oneof(junk, fc.nat(200)), bodies, inputs: junk, effects: junk },
        { requiredKeys: ['tick', 'bodies'] },
      ),
    );
    fc.assert(
      fc.property(
        states,
        (state) => expect(create().world.reconcile(state, 0)).toMatch(/accepted|late|duplicate|invalid/) && true,
      ),
      { seed: 1, numRuns: 300 },
    );
  });

  it.each([
    [{ remotes: undefined }, /"remotes"/],
    [{ state: { tick: 0.5, bodies: {} } }, /"state"/],
    [{ maxSteps: 1 }, /"maxSteps"/],
    [{ save: () => ({ me: { position: 'here' } }) }, /the body "me" that "save" returns/],
  ])('and a bad option, name their fault: %#', (options, message) => {
    expect(() => create(options)).toThrow(message);
  });
});
