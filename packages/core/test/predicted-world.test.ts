import { describe, expect, it } from 'vitest';
import { createRemotes } from '../src/index.js';
import { least, mean, most, steps } from './support/play.js';
import { createTableWorld, disc, KICK, nudge, playTable, TICK } from './support/table.js';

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
    const remotes = createRemotes();
    const { world } = createTableWorld({ remotes, state: { tick: 0, bodies: { me } }, ...options });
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
