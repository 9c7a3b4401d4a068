// @vitest-environment jsdom
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { describe, expect, it } from 'vitest';
import { ENGINES, near, PLACE, STILL, setUp } from './engines/index.js';

const ROUNDS = 1000;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

async function countAlive(references) {
  // A WeakRef holds on to its target until the task that made it is over.
  await new Promise((resolve) => setTimeout(resolve));
  collectGarbage();
  return references.filter((reference) => reference.deref()).length;
}

/** Engines and V8 itself remember the last few things that they touched. A leak keeps one for each round. */
const FEW = 10;

describe.each(ENGINES)('$name, after 1,000 rounds', (engine) => {
  it('of making, binding and disposing ghosts, has no listener or entity left', async () => {
    const stage = await engine.createStage();
    const object = stage.add();
    const poses = [];
    function round() {
      const ghosts = stage.createGhosts({ clock: () => 0 });
      stage.setLocal(object, [0, 0, 0]);
      ghosts.bind('a', object);
      ghosts.receive('a', STILL);
      stage.frame();
      expect(stage.worldOf(object)).toEqual(near(PLACE));
      poses.push(new WeakRef(ghosts.pose('a')));
      ghosts.dispose();
      expect(ghosts.ids()).toEqual([]);
    }
    const before = await stage.countListeners([object]);
    for (let i = 0; i < ROUNDS; i++) round();
    expect(await stage.countListeners([object])).toBeLessThanOrEqual(before);
    expect(await countAlive(poses)).toBeLessThan(FEW);
  });

  it('of binding one object again, has the listeners of one binding, and then of none', async () => {
    const { ghosts, object, countListeners } = await setUp(engine);
    const unbound = await countListeners([object]);
    ghosts.bind('a', object);
    const bound = await countListeners([object]);
    for (let id = 0; id < ROUNDS; id++) ghosts.bind(id, object);
    expect(await countListeners([object])).toBe(bound);
    ghosts.unbind(object);
    expect(await countListeners([object])).toBe(unbound);
  });

  it.each(['removed', 'kept'])('of discarding an object whose entity is %s, holds on to none', async (fate) => {
    const { ghosts, add, discard, frame, time, countListeners } = await setUp(engine);
    const objects = [];
    function round(id) {
      const object = add();
      objects.push(new WeakRef(object));
      ghosts.bind(id, object);
      ghosts.receive(id, { ...STILL, time: time.now });
      frame();
      if (fate === 'removed') ghosts.remove(id);
      discard(object);
    }
    const before = await countListeners([]);
    for (let i = 0; i < ROUNDS; i++) round(fate === 'removed' ? i : 'a');
    expect(await countListeners([])).toBeLessThanOrEqual(before);
    expect(await countAlive(objects)).toBeLessThan(FEW);
    expect(ghosts.ids()).toEqual(fate === 'removed' ? [] : ['a']);
  });
});
