// @vitest-environment jsdom
import * as core from '@ghostline/core';
import { describe, expect, it, vi } from 'vitest';
import { ENGINES, near, PLACE, STILL, setUp } from './engines/index.js';

const VERBS =
  'receive update bind unbind remove despawn override clear dispose pose shownTime ids configure diagnostics debugLines'.split(
    ' ',
  );
const ELSEWHERE = { time: 20, position: [7, 8], rotation: 0, teleport: true };

function drive({ ghosts, time, frame }) {
  while (time.now < 3000) {
    ghosts.receive('a', { time: time.now, position: [time.now / 10, 0] });
    for (let i = 0; i < 5; i++) frame();
  }
}

describe.each(ENGINES)('$name', (engine) => {
  it('exports all of the core, a helper and courseFromCurve', () => {
    const names = [...Object.keys(core), 'GhostsHelper', 'courseFromCurve'];
    expect(Object.keys(engine.exports)).toEqual(expect.arrayContaining(names));
  });

  it("has the adapters' verbs, and every member of the core's remotes", async () => {
    const { ghosts } = await setUp(engine);
    expect(VERBS.filter((verb) => typeof ghosts[verb] !== 'function')).toEqual([]);
    expect(Object.keys(core.createRemotes()).filter((name) => !(name in ghosts))).toEqual([]);
  });

  it('passes on every field of a snapshot', async () => {
    const { ghosts } = await setUp(engine);
    const fieldsReadBy = (receive) => {
      const read = new Set();
      receive(new Proxy(STILL, { get: (target, name) => read.add(name) && target[name] }));
      return [...read];
    };
    const wanted = fieldsReadBy((snapshot) => core.createRemotes().receive('a', snapshot, 0));
    expect(fieldsReadBy((snapshot) => ghosts.receive('a', snapshot))).toEqual(expect.arrayContaining(wanted));
  });

  it('gives the same receipts, and warns once for each cause', async () => {
    const onWarning = vi.fn();
    const { ghosts, frame } = await setUp(engine, { onWarning });
    frame();
    const euler = { ...STILL, rotation: { x: 0, y: 1, z: 0 } };
    const snapshots = [{ ...STILL, time: 10 }, { ...STILL, time: 10 }, STILL, euler, euler, null];
    const receipts = snapshots.map((snapshot) => ghosts.receive('a', snapshot));
    expect(receipts).toEqual(['accepted', 'duplicate', 'late', 'invalid', 'invalid', 'invalid']);
    expect(onWarning.mock.calls.flat()).toEqual([
      expect.stringContaining('"rotation" must be'),
      expect.stringContaining('"snapshot" must be'),
    ]);
  });

  it("takes 1 for '1', and gives data back on the pose", async () => {
    const { ghosts, object, worldOf, frame } = await setUp(engine);
    ghosts.bind(1, object);
    ghosts.receive('1', { ...STILL, data: { health: 3 } });
    frame();
    expect([worldOf(object), ghosts.ids(), ghosts.pose(1).data]).toEqual([near(PLACE), ['1'], { health: 3 }]);
  });

  it('has an object follow only the entity that it was bound to last', async () => {
    const { ghosts, object, worldOf, frame } = await setUp(engine);
    ghosts.bind('b', object);
    ghosts.bind('a', object);
    ghosts.receive('b', ELSEWHERE);
    ghosts.remove('b');
    ghosts.receive('a', STILL);
    frame();
    expect(worldOf(object)).toEqual(near(PLACE));
  });

  it.each([
    ['unbind', ['a']],
    ['remove', []],
    ['clear', []],
    ['dispose', []],
  ])('leaves the object where it is after %s, which may be repeated', async (verb, ids) => {
    const { ghosts, object, worldOf, frame } = await setUp(engine);
    ghosts.bind('a', object);
    ghosts.receive('a', STILL);
    frame();
    for (let i = 0; i < 2; i++) ghosts[verb](verb === 'unbind' ? object : 'a');
    expect(ghosts.ids()).toEqual(ids);
    frame();
    ghosts.receive('a', { ...ELSEWHERE, time: 40 });
    frame();
    expect(worldOf(object)).toEqual(near(PLACE));
  });

  it('can be used again after dispose', async () => {
    const { ghosts, object, worldOf, frame } = await setUp(engine);
    ghosts.bind('a', object);
    ghosts.dispose();
    frame();
    ghosts.bind('b', object);
    ghosts.receive('b', STILL);
    frame();
    expect(worldOf(object)).toEqual(near(PLACE));
  });

  it('does not revive a removed entity for a straggler', async () => {
    const { ghosts, frame } = await setUp(engine);
    ghosts.receive('a', STILL);
    frame();
    ghosts.remove('a');
    expect([ghosts.receive('a', { ...STILL, time: 10 }), ghosts.pose('a')]).toEqual(['late', undefined]);
  });

  it('configures all entities, or one', async () => {
    const { ghosts, frame } = await setUp(engine);
    ghosts.configure({ predictor: core.straightLine() });
    ghosts.configure('b', { predictor: false });
    for (const id of ['a', 'b']) ghosts.receive(id, { time: 0, position: [0, 0], velocity: [100, 0] });
    frame();
    expect([ghosts.pose('a').position.x, ghosts.pose('b').position.x]).toEqual(near([2, 0]));
  });

  it('keeps routes on clear, and on dispose only those that it was given', async () => {
    const [own, given] = [await setUp(engine), await setUp(engine, { routes: core.createRoutes() })];
    const hasRoutes = ({ ghosts }) => ghosts.debugLines(['route']).length > 0;
    for (const world of [own, given]) drive(world);
    for (const { ghosts } of [own, given]) ghosts.clear();
    expect([own, given].map(hasRoutes)).toEqual([true, true]);
    for (const { ghosts } of [own, given]) ghosts.dispose();
    expect([own, given].map(hasRoutes)).toEqual([false, true]);
  });

  it('words its errors alike, and keeps the binding that it had', async () => {
    const { ghosts, createGhosts, object, worldOf, frame } = await setUp(engine);
    ghosts.bind('a', object);
    for (const [mistake, message] of [
      [() => createGhosts({ latncy: 80 }), /has no option "latncy"\. It takes .*latency/],
      [() => createGhosts({ clock: 5 }), /the option "clock" of \w+ must be a clock from createClock\(\)/],
      [() => ghosts.bind('b', undefined), /the \w+ to bind must be .*, but is undefined/],
      [() => ghosts.bind('b', { x: 0, y: 0 }), /the \w+ to bind must be .*, but is { x: 0, y: 0 }/],
      [() => ghosts.bind(undefined, object), /the id to bind must be a string or a number/],
      [() => ghosts.bind('b', object, { rotate: false }), /bind has no option "rotate"/],
      [() => ghosts.bind('b', object, { rotation: 1 }), /the option "rotation" of bind must be true or false/],
      [() => ghosts.unbind('a'), /the \w+ to unbind must be .*, but is "a"/],
      [() => ghosts.configure({ horizon: -1 }), /the option "horizon" of configure must be/],
      [() => engine.exports.courseFromCurve([]), /the curve of a course must be/],
    ]) {
      expect(mistake).toThrow(TypeError);
      expect(mistake).toThrow(new RegExp(`^Ghostline: .*${message.source}`));
    }
    ghosts.receive('a', STILL);
    frame();
    expect(worldOf(object)).toEqual(near(PLACE));
  });
});
