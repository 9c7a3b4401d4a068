import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createPredictedWorld, createRemotes } from '../src/index.js';
import { least, mean, most, steps } from './support/play.js';
import { createTable, disc, playTable, TICK } from './support/table.js';

const KICK = { start: { me: disc(0, 0, 5), ball: disc(6) } };
/** Something that the client cannot know of moves a body, once. */
const nudge = (id, at, change) => (table, tick) => tick === at && table.edit((bodies) => change(bodies[id], bodies));
const shoved = nudge('ball', 20, (ball) => (ball.position[0] += 1));

describe('a predicted world', () => {
  it("draws the player's own hit exactly, and replays nothing while the server agrees", () => {
    const { errors, replays, drawn, divergences } = playTable(KICK);
    expect(drawn('ball').at(-1).x).toBeGreaterThan(15);
    expect(most([...errors('me'), ...errors('ball')])).toBeLessThan(1e-9);
    expect([replays, divergences]).toEqual([0, []]);
  });

  it('replays only beyond the tolerance', () => {
    const server = nudge('ball', 20, (ball) => (ball.position[0] += 0.05));
    expect([0.04, 0.06].map((tolerance) => playTable({ ...KICK, ticks: 45, server, tolerance }).replays)).toEqual([
      1, 0,
    ]);
  });

  it("smooths each body's correction, rotation included", () => {
    const server = nudge('ball', 20, (ball) => Object.assign(ball, { position: [8, 0, 0], rotation: 1 }));
    const ball = playTable({ start: { me: disc(0), ball: disc(6) }, server, smoothing: 150 }).drawn('ball');
    expect(most(steps(ball))).toBeLessThan(0.45);
    expect(most(steps(ball.map(({ angle }) => ({ x: angle }))))).toBeLessThan(0.25);
    expect(ball[60]).toMatchObject({ x: expect.closeTo(8), angle: expect.closeTo(1) });
  });

  it('draws a teleport at once', () => {
    const server = nudge('ball', 21, (ball) => (ball.position[0] = 50));
    const send = (state) =>
      state.tick === 21
        ? { ...state, bodies: { ...state.bodies, ball: { ...state.bodies.ball, teleport: true } } }
        : state;
    const { drawn } = playTable({ start: { me: disc(0), ball: disc(6) }, server, send });
    expect(new Set(drawn('ball').map(({ x }) => x))).toEqual(new Set([6, 50]));
  });

  it('spreads a long replay over ticks, and coasts meanwhile', () => {
    const server = nudge('me', 20, (me) => (me.position[0] += 0.2));
    const { steps: calls, errors, drawn } = playTable({ start: { me: disc(0, 0, 5) }, lag: 40, maxSteps: 8, server });
    expect(most(calls.flat())).toBe(8);
    expect(least(steps(drawn('me')))).toBeCloseTo(0.1);
    expect(most(errors('me', 110))).toBeLessThan(0.001);
  });

  it('names the first tick and body to diverge, once', () => {
    expect(playTable({ ...KICK, server: shoved }).divergences).toEqual([
      { tick: 21, agreedTick: 18, id: 'ball', field: 'position', predicted: disc(6), actual: disc(7) },
    ]);
  });

  it.each([
    ['values', { values: { boost: 5 } }],
    ['data', { data: { isLit: true } }],
    ['velocity', { velocity: [0, 0, 0.2] }],
    ['angularVelocity', { angularVelocity: 1 }],
    ['rotation', { rotation: 0.1 }],
  ])('notices a difference in %s', (field, change) => {
    const { divergences } = playTable({
      ...KICK,
      ticks: 40,
      server: nudge('ball', 20, (ball) => Object.assign(ball, change)),
    });
    expect(divergences).toMatchObject([{ id: 'ball', field }]);
  });
});

describe('what a predicted world draws between ticks', () => {
  function create(me, options) {
    const { save, restore, step } = createTable();
    const remotes = createRemotes();
    const state = { tick: 0, bodies: { me } };
    const world = createPredictedWorld({
      remotes,
      playerId: 'me',
      state,
      tickLength: TICK,
      save,
      restore,
      step,
      ...options,
    });
    function drawnAt(tick) {
      remotes.update(tick * TICK);
      return remotes.pose('me').position.x;
    }
    return { world, drawnAt };
  }
  /** The last frame showed a body at rest, at `lastFrame`. Then the server has it a metre on. */
  function corrected(lastFrame, smoothing) {
    const { world, drawnAt } = create(disc(0), { smoothing });
    for (let i = 0; i < 5; i++) world.advance({});
    drawnAt(lastFrame);
    world.reconcile({ tick: 2, bodies: { me: disc(1) } }, 5 * TICK);
    return (tick) => {
      while (world.tick < tick) world.advance({});
      return drawnAt(tick);
    };
  }

  it('starts a correction from the last frame, not from the next tick', () => {
    expect(corrected(4.5, 100)(6)).toBeCloseTo(corrected(5, 100)(6.5), 1);
    expect(corrected(4.5, 0)(5.25)).toBe(1);
  });

  it('draws nine tenths of a correction in the smoothing time, and overshoots by a twentieth', () => {
    const drawnAt = corrected(5, 200);
    const drawn = Array.from({ length: 60 }, (_, i) => drawnAt(6 + i));
    expect(drawn[9]).toBeCloseTo(0.9, 2);
    expect(most(drawn)).toBeCloseTo(1.05, 2);
    expect(drawn.at(-1)).toBeCloseTo(1, 3);
  });

  it('is not moved by a tick that is run early, though its shot appears', () => {
    const { world, drawnAt } = create(disc(0, 0, 5));
    for (let i = 0; i < 5; i++) world.advance({});
    expect(drawnAt(4.2)).toBeCloseTo(0.42);
    world.advance({ fire: true });
    expect(drawnAt(4.5)).toBeCloseTo(0.45);
    expect(world.simulated()).toContain('shot 6');
  });
});

describe('the predictor of far bodies', () => {
  function timesPassed(radius, rockAt = () => disc(100)) {
    const { save, restore, step } = createTable();
    const times = [];
    const remotes = { ...createRemotes(), receive: (id, { time }) => id === 'rock' && times.push(time) };
    const stateAt = (tick) => ({ tick, bodies: { me: disc(0), rock: rockAt(tick) } });
    const options = { remotes, playerId: 'me', state: stateAt(0), tickLength: TICK, save, restore, step, radius };
    const world = createPredictedWorld(options);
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

describe("another player's inputs", () => {
  const push = (tick) => ({ push: Math.floor(tick / 40) % 2 ? -10 : 10 });
  const rival = { start: { me: disc(0), rival: disc(0, 5) }, server: (_, tick, inputs) => (inputs.rival = push(tick)) };
  const errorWith = (options) => mean(playTable({ ...rival, ...options }).errors('rival', 20));
  const unrelayed = (state) => ({ ...state, inputs: undefined });

  it('are repeated from the last that was relayed', () => {
    expect(errorWith({})).toBeLessThan(0.4 * errorWith({ send: unrelayed }));
  });

  it('are used for the ticks that the server relays ahead', () => {
    const send = (state) => ({
      ...state,
      inputs: { rival: Array.from({ length: 12 }, (_, i) => push(state.tick + i)) },
    });
    expect(most(playTable({ ...rival, send }).errors('rival', 35))).toBeLessThan(0.001);
  });

  it("are the game's guess where none is relayed", () => {
    const asked = [];
    const predictInput = (id, last, ticksAhead) => asked.push([id, last, ticksAhead]) && { push: 10 };
    expect(most(playTable({ ...rival, ticks: 39, send: unrelayed, predictInput }).errors('rival'))).toBeLessThan(1e-9);
    expect(asked[0]).toEqual(['rival', undefined, 2]);
  });
});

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

describe('a shot that the player fires', () => {
  const firing = (life) => ({ start: { me: disc(0) }, input: (tick) => ({ fire: tick === 20, life }) });

  it.each([
    [30, Infinity],
    [4, Infinity],
    [60, 5],
  ])('appears in that tick and lives once: for %i ticks, with a radius of %d', (life, radius) => {
    const { drawn, spawns, despawns } = playTable({ ...firing(life), radius });
    expect(drawn('shot 20')[0].tick).toBe(20);
    expect([spawns, despawns]).toEqual([['me', 'shot 20'], ['shot 20']]);
    expect(most(steps(drawn('shot 20')).map((step) => Math.abs(step - 0.8)))).toBeLessThan(0.05);
  });

  it('goes away if the server refuses it', () => {
    const { drawn, despawns } = playTable({ ...firing(60), server: (_, __, inputs) => (inputs.me = {}) });
    expect(drawn('shot 20').at(-1).tick).toBe(28);
    expect(despawns).toEqual(['shot 20']);
  });

  it('comes back if the server has it live longer', () => {
    const server = (_, tick, inputs) => (inputs.me = { fire: tick === 20, life: 500 });
    const send = (state) => (state.tick < 36 ? undefined : state);
    expect(
      playTable({ ...firing(5), server, send })
        .drawn('shot 20')
        .at(-1).tick,
    ).toBe(150);
  });
});

describe.each([
  ['reports its effects', (state) => state],
  ['does not', (state) => ({ ...state, effects: undefined })],
])('an effect, where the server %s,', (_, send) => {
  const HIT = { key: 'me hits ball', tick: expect.any(Number) };

  it('plays once, however often its tick is replayed', () => {
    const server = (table) => table.edit(({ rock }) => (rock.position[0] += 1));
    const { effects, denied, replays } = playTable({ start: { ...KICK.start, rock: disc(0, 9) }, server, send });
    expect(replays).toBeGreaterThan(40);
    expect([effects, denied]).toEqual([[HIT], []]);
  });

  it('plays once when a correction moves it by a tick or two', () => {
    const server = nudge('ball', 47, (ball) => (ball.position[0] += 0.2));
    const { effects, denied } = playTable({ ...KICK, server, send });
    expect([effects, denied]).toEqual([[HIT], []]);
  });

  it('is denied if it did not happen', () => {
    const { effects, denied } = playTable({
      ...KICK,
      server: nudge('ball', 47, (ball) => (ball.position[2] = 5)),
      send,
    });
    expect(effects).toEqual([HIT]);
    expect(denied).toHaveLength(1);
    expect(denied[0]).toBe(effects[0]);
  });
});

it('plays an effect that only the server saw, once', () => {
  const start = { me: disc(0), a: disc(50, 0, 5), b: disc(56) };
  expect(playTable({ start, radius: 5 }).effects.map(({ key }) => key)).toEqual(['a hits b']);
});

describe('the states that a predicted world is given', () => {
  function create(options) {
    const physics = createTable();
    const remotes = createRemotes({ onWarning() {} });
    const { save, restore, step } = physics;
    const state = { tick: 100, bodies: { me: disc(0, 0, 5) } };
    return {
      physics,
      remotes,
      world: createPredictedWorld({
        remotes,
        playerId: 'me',
        state,
        tickLength: TICK,
        save,
        restore,
        step,
        ...options,
      }),
    };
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
