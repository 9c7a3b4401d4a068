// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { createTable, disc, TICK } from '../../../packages/core/test/support/table.js';
import { ENGINES, near, setUp } from './engines/index.js';

/** Ghosts that make and bind an object for each entity that spawns, and the frames in which they did. */
async function spawning(engine, options, kind = 'createGhosts') {
  const stage = await engine.createStage();
  const time = { now: 0 };
  const [objects, events] = [new Map(), []];
  const ghosts = stage[kind]({
    clock: () => time.now,
    onSpawn(id) {
      objects.set(id, stage.add());
      ghosts.bind(id, objects.get(id));
      events.push(['spawn', id, time.now]);
    },
    onDespawn: (id) => events.push(['despawn', id, time.now]),
    ...options,
  });
  /** Runs frames of 20 ms until then, with `before` ahead of each and `after` behind it. */
  function runTo(end, before = (_now) => {}, after = (_now) => {}) {
    while (time.now < end) {
      time.now += 20;
      before(time.now);
      stage.frame();
      after(time.now);
    }
  }
  return { ...stage, ghosts, objects, events, runTo, placeOf: (id) => stage.worldOf(objects.get(id)) };
}

describe.each(ENGINES)('$name', (engine) => {
  describe.each(['createGhosts', 'createInterpolatedGhosts'])('with %s, 100 ms behind', (kind) => {
    const shot = (time) => ({ time, position: [time / 10, 7], velocity: [100, 0] });

    it('has an object that is bound in onSpawn in place in that same frame', async () => {
      const { ghosts, events, runTo, placeOf } = await spawning(engine, { delay: 100 }, kind);
      runTo(180, (now) => now >= 100 && ghosts.receive('shot', shot(now)));
      expect(events).toEqual([]);
      runTo(200);
      expect([events, placeOf('shot')]).toEqual([[['spawn', 'shot', 200]], near([10, 7, 0])]);
    });

    it('unbinds when the despawn is drawn, and gives the next life a new object', async () => {
      const { ghosts, objects, events, runTo, placeOf, worldOf } = await spawning(engine, { delay: 100 }, kind);
      runTo(400, (now) => ghosts.receive('shot', shot(now)));
      ghosts.despawn('shot', 400);
      runTo(480);
      expect(placeOf('shot')).toEqual(near([38, 7, 0]));
      const first = objects.get('shot');
      runTo(800, (now) => now >= 600 && ghosts.receive('shot', shot(now)));
      expect(events.slice(1)).toEqual([
        ['despawn', 'shot', 500],
        ['spawn', 'shot', 700],
      ]);
      expect([worldOf(first), placeOf('shot')]).toEqual([near([38, 7, 0]), near([70, 7, 0])]);
    });

    it("keeps a rider's object on its lift's", async () => {
      const { ghosts, runTo, placeOf } = await spawning(engine, { delay: 100 }, kind);
      function send(time) {
        const height = Math.abs((time % 800) - 400) / 4;
        if (time % 100 === 0) ghosts.receive('lift', { time, position: [50, height], rotation: Math.PI / 2 });
        if (time % 60 === 0) ghosts.receive('ann', { time, position: [3, 0], rotation: 0, parent: 'lift' });
      }
      const heights = [];
      runTo(300, send);
      runTo(1500, send, () => {
        const [x, y] = placeOf('lift');
        heights.push(y);
        expect(placeOf('ann')).toEqual(near([x, y + 3, Math.PI / 2]));
      });
      expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(90);
    });

    it("shows values at the object's own moment", async () => {
      const { ghosts, runTo, placeOf } = await spawning(engine, { delay: 100 }, kind);
      runTo(540, (now) => now % 100 === 0 && ghosts.receive('ann', { ...shot(now), values: { fuel: 100 - now / 10 } }));
      expect([placeOf('ann')[0], ghosts.pose('ann').values.fuel]).toEqual(near([44, 56]));
    });

    it('draws a local player through override, and not its snapshots', async () => {
      const { ghosts, runTo, placeOf } = await spawning(engine, { delay: 100 }, kind);
      const player = engine.exports.createLocalPlayer({
        state: 0,
        tickLength: 20,
        step: (x, move) => x + move,
        locate: (x) => ({ position: [x, 5], rotation: 1 }),
        up: [0, 0, 1],
      });
      ghosts.override('me', player.pose);
      function play(now) {
        player.advance(3);
        ghosts.receive('me', shot(now));
      }
      runTo(400, play, (now) => expect(placeOf('me')).toEqual(near([(3 * now) / 20, 5, 1])));
    });
  });

  it("draws a predicted spawn in the next frame, and keeps its object for the server's", async () => {
    const { ghosts, events, runTo, placeOf } = await spawning(engine, { delay: 100 });
    runTo(100);
    ghosts.predictSpawn('shot', { position: [0, 7], velocity: [100, 0] });
    const xs = [];
    // The server fires it 40 ms later, and is 100 ms away.
    const send = (now) =>
      now >= 260 && ghosts.receive('shot', { time: now - 100, position: [(now - 260) / 10, 7], velocity: [100, 0] });
    runTo(1500, send, () => xs.push(placeOf('shot')[0]));
    expect(events).toEqual([['spawn', 'shot', 120]]);
    expect([xs[0], xs.at(-1)]).toEqual([expect.closeTo(2), expect.closeTo(134, 1)]);
    for (let i = 1; i < xs.length; i++) expect(Math.abs(xs[i] - xs[i - 1] - 2)).toBeLessThan(1);
  });

  it('despawns a predicted spawn that the server never confirms', async () => {
    const { ghosts, events, runTo } = await spawning(engine);
    ghosts.predictSpawn('shot', { position: [0, 7] }, { timeout: 200 });
    runTo(400);
    expect([events.map(([kind]) => kind), ghosts.ids()]).toEqual([['spawn', 'despawn'], []]);
  });

  it("moves a predicted world's bound bodies as the server will", async () => {
    const { ghosts, add, worldOf, frame } = await setUp(engine);
    const [server, physics] = [createTable({ me: disc(0), ball: disc(2) }), createTable()];
    const { save, restore, step } = physics;
    const state = { tick: 0, bodies: server.save() };
    const options = { remotes: ghosts, playerId: 'me', state, tickLength: TICK, up: [0, 0, 1], save, restore, step };
    const world = engine.exports.createPredictedWorld(options);
    const objects = { me: add(), ball: add() };
    for (const [id, object] of Object.entries(objects)) ghosts.bind(id, object);
    const states = [];
    for (let tick = 1; tick <= 50; tick++) {
      server.step({ me: { push: 10 } }, tick, () => {});
      states[tick] = { tick, bodies: server.save() };
      if (tick > 8) expect(world.reconcile(states[tick - 8])).toBe('accepted');
      world.advance({ push: 10 });
      frame();
      for (const [id, { position }] of Object.entries(server.save())) {
        expect(worldOf(objects[id])[0]).toBeCloseTo(position[0], 3);
      }
    }
    expect(worldOf(objects.ball)[0]).toBeGreaterThan(4);
  });
});
