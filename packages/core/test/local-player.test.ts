import { describe, expect, it } from 'vitest';
import { createLocalPlayer } from '../src/index.js';

const step = (state, input) => ({ ...state, x: state.x + input.move });
const locate = (state) => ({ position: [state.x, 0], rotation: state.angle });
const at = (x, angle = 0) => ({ x, angle });
const create = (options = {}) => createLocalPlayer({ state: at(0), tickLength: 10, step, locate, ...options });
const drawnX = (player, time = player.time) => player.pose(time).position.x;

function walk(player, ticks, move = 1) {
  for (let i = 0; i < ticks; i++) player.advance({ move });
  return player;
}

describe('the local player', () => {
  it('moves at once, and is drawn between its last two ticks', () => {
    const player = walk(create({ tick: 100 }), 3);
    expect([player.tick, player.time, player.state.x]).toEqual([103, 1030, 3]);
    expect([0, 1025, 1030, 5000].map((time) => drawnX(player, time))).toEqual([2, 2.5, 3, 3]);
  });

  it('replays the inputs since an answer, with their own ticks', () => {
    const ticks = [];
    const player = create({ step: (state, input, tick) => ticks.push(tick) && step(state, input) });
    const reused = { move: 0 };
    for (reused.move of [1, 2, 4, 8]) player.advance(reused);
    expect(player.reconcile({ tick: 2, state: at(13) })).toBe('accepted');
    expect(ticks).toEqual([1, 2, 3, 4, 3, 4]);
    expect([player.state.x, player.lastCorrection.distance]).toEqual([25, 10]);
    expect(player.pendingInputs()).toEqual([
      { tick: 3, input: { move: 4 } },
      { tick: 4, input: { move: 8 } },
    ]);
  });

  it('draws a correction with no jump and no overshoot, nine tenths of it within the smoothing time', () => {
    const player = walk(create(), 5, 0);
    player.reconcile({ tick: 2, state: at(10, 1) });
    expect([drawnX(player, 45), drawnX(player)]).toEqual([0, 0]);
    const path = Array.from({ length: 200 }, () => [drawnX(walk(player, 1, 0)), player.pose(player.time).angle]);
    expect(path[0][0]).toBeLessThan(0.2);
    expect(path[24][0]).toBeCloseTo(9, 2);
    expect(path[24][1]).toBeCloseTo(0.9, 2);
    expect(path.every(([x], i) => x <= 10 && x >= (path[i - 1]?.[0] ?? 0))).toBe(true);
    expect(path[199][0]).toBeCloseTo(10, 9);
  });

  it('is not slowed by further answers that agree, nor by how often it is drawn', () => {
    const [quiet, busy] = [create(), create()];
    for (const player of [quiet, busy]) player.reconcile({ tick: 0, state: at(10) });
    for (let tick = 1; tick <= 20; tick++) {
      walk(quiet, 1);
      walk(busy, 1).reconcile({ tick, state: at(10 + tick) });
      busy.pose(tick * 10 - 3);
    }
    expect(busy.lastCorrection.distance).toBe(0);
    expect(drawnX(busy, 195)).toBeCloseTo(drawnX(quiet, 195), 9);
  });

  it('turns the short way across the angle seam, about any axis', () => {
    const player = create({ state: at(0, 3), up: [0, 0, 2], step: (state) => at(0, -state.angle) });
    player.advance({});
    expect(Math.abs(player.pose(5).angle)).toBeCloseTo(Math.PI);
    expect(Math.abs(player.pose(5).rotation.z)).toBeCloseTo(1);
    player.reconcile({ tick: 1, state: at(0, [0, 0, 2 * Math.sin(1.5), 2 * Math.cos(1.5)]) });
    expect(player.lastCorrection.angle).toBeCloseTo(2 * Math.PI - 6);
  });

  it('ignores repeated and overtaken answers', () => {
    const player = walk(create(), 5);
    const receipts = [3, 3, 2].map((tick, i) => player.reconcile({ tick, state: at(3 + i * 50) }));
    expect(receipts).toEqual(['accepted', 'duplicate', 'late']);
    expect(player.state.x).toBe(5);
  });

  it('moves on to an answer from the future', () => {
    const player = walk(create(), 5);
    player.reconcile({ tick: 8, state: at(8) });
    expect([player.tick, drawnX(player, 75), player.lastCorrection.distance]).toEqual([8, 7.5, 0]);
    expect(player.pendingInputs()).toEqual([]);
    player.reconcile({ tick: 9000, state: at(-40) });
    expect([player.advance({ move: 1 }), drawnX(player)]).toEqual([9001, -39]);
  });

  it('bounds its history, and waits for an answer that it can replay', () => {
    const player = walk(create({ history: 4 }), 10);
    expect(player.pendingInputs().map(({ tick }) => tick)).toEqual([7, 8, 9, 10]);
    expect(player.reconcile({ tick: 5, state: at(105), teleport: true })).toBe('late');
    expect(player.reconcile({ tick: 6, state: at(106) })).toBe('accepted');
    expect(drawnX(player)).toBe(110);
  });

  it('snaps on a teleport, even one that was overtaken', () => {
    const player = walk(create(), 5);
    player.reconcile({ tick: 1, state: at(501), teleport: true });
    expect(drawnX(player, 41)).toBe(505);
    player.reconcile({ tick: 3, state: at(903) });
    expect(drawnX(player)).toBe(505);
    player.reconcile({ tick: 2, state: at(902), teleport: true });
    expect(drawnX(player)).toBe(905);
  });

  it('snaps beyond snapDistance, and smooths nothing when told not to', () => {
    const corrected = (x, options) => {
      const player = create(options);
      player.reconcile({ tick: 0, state: at(x) });
      return player;
    };
    expect(drawnX(corrected(5, { snapDistance: 5 }))).toBe(0);
    expect(drawnX(corrected(5.1, { snapDistance: 5 }))).toBe(5.1);
    expect(drawnX(walk(create({ snapDistance: 5 }), 1, 90), 5)).toBe(90);
    expect(drawnX(walk(corrected(5, { smoothing: 0 }), 1))).toBe(6);
  });

  it('refuses malformed answers without a trace', () => {
    const player = walk(create(), 5);
    const states = [undefined, at(Number.NaN), at(1, { x: 0, y: 1, z: 0 }), at(1, [0, 0, 0, 0])];
    for (const answer of [null, { tick: 1.5, state: at(0) }, ...states.map((state) => ({ tick: 2, state }))]) {
      expect(player.reconcile(answer)).toBe('invalid');
    }
    expect([player.state.x, player.pendingInputs().length]).toEqual([5, 5]);
    expect(player.reconcile({ tick: 1, state: at(1) })).toBe('accepted');
  });

  it('names a bad option, and a step that goes wrong', () => {
    expect(() => create({ tickLength: undefined })).toThrow(/"tickLength".*above 0/);
    expect(() => create({ up: [0, 0, 0] })).toThrow(/"up".*not zero/);
    expect(() => create({ history: 0 })).toThrow(/"history"/);
    const player = create();
    expect(() => player.advance({})).toThrow(/"locate" returns for tick 1/);
    expect([player.tick, player.state.x]).toEqual([0, 0]);
  });
});

describe('an input that the game reuses', () => {
  class Stick {
    x = 0;
    get push() {
      return this.x;
    }
  }
  class Vector extends Stick {
    clone() {
      return Object.assign(new Vector(), this);
    }
  }

  it.each([
    ['an instance of a class', new Stick(), (input) => input],
    ['one that can clone itself', new Vector(), (input) => input],
    ['a vector in a plain object', { stick: new Vector() }, (input) => input.stick],
  ])("is replayed with each tick's own value: %s", (_, input, stickOf) => {
    const player = create({ step: (state, given) => at(state.x + stickOf(given).push) });
    for (stickOf(input).x of [1, 2, 4]) player.advance(input);
    player.reconcile({ tick: 0, state: at(100) });
    expect(player.state.x).toBe(107);
  });
});
