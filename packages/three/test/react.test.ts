import { createRemotes } from '@ghostline/core';
import { act, advance, createRoot, extend, useFrame } from '@react-three/fiber';
import { Component, createRef, createElement as h, StrictMode, Suspense, use } from 'react';
import * as THREE from 'three';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createGhosts, createInterpolatedGhosts } from '../src/index.js';
import { Ghost, GhostsProvider, useGhostIds, useGhosts } from '../src/react/index.js';

vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', true);
extend(THREE);

/** The real reconciler and frame loop, in strict mode, with a renderer that draws nothing. */
async function stage(create = createGhosts) {
  let now = 0;
  const ghosts = create({ clock: () => now });
  const scene = new THREE.Scene();
  const gl = { render() {}, setSize() {}, setPixelRatio() {} };
  const root = createRoot({});
  await root.configure({ gl, scene, frameloop: 'never', dpr: 1, size: { width: 1, height: 1, top: 0, left: 0 } });
  onTestFinished(() => act(async () => root.unmount()));
  const renderBare = (element) => act(async () => root.render(h(StrictMode, null, element)));
  return {
    ghosts,
    scene,
    renderBare,
    render: (...children) => renderBare(h(GhostsProvider, { ghosts }, ...children)),
    place(id, x, rest) {
      now += 50;
      ghosts.receive(id, { time: now, position: [x, 0, 0], teleport: true, ...rest });
    },
    frame(ms = 16) {
      now += ms;
      return act(async () => advance(now));
    },
    find: (name) => scene.getObjectByName(name),
    now: () => now,
  };
}

const ghost = (id, props, ...children) => h(Ghost, { id, name: id, ...props }, ...children);

describe.for([
  ['predicted', createGhosts],
  ['interpolated', createInterpolatedGhosts],
])('with %s ghosts', ([, create]) => {
  test('a Ghost is hidden until its spawn is drawn, and is in place in that frame', async () => {
    const onSpawn = vi.fn();
    const { render, place, frame, find } = await stage((options) => create({ ...options, delay: 200, onSpawn }));
    await render(ghost('ann'));
    await frame();
    expect(find('ann').visible).toBe(false);
    place('ann', 5);
    await frame(100);
    expect([find('ann').visible, onSpawn.mock.calls]).toEqual([false, []]);
    await frame(120);
    expect([find('ann').visible, find('ann').position.x, onSpawn.mock.calls]).toEqual([true, 5, [['ann']]]);
  });

  test.for([
    ['remove', (ghosts) => ghosts.remove('ann')],
    ['clear', (ghosts) => ghosts.clear()],
    ['despawn', (ghosts) => ghosts.despawn('ann')],
  ])('an id that leaves by %s and returns before React renders is still followed', async ([, leave]) => {
    const { ghosts, render, place, frame, find } = await stage(create);
    await render(ghost('ann'));
    place('ann', 5);
    await frame();
    leave(ghosts);
    place('ann', 9);
    await frame(500);
    expect(find('ann').visible && find('ann').position.x).not.toBe(5);
    await frame();
    expect([find('ann').visible, find('ann').position.x]).toEqual([true, 9]);
    place('ann', 12);
    await frame(2000);
    expect(find('ann').position.x).toBe(12);
  });
});

test('a new Ghost costs no second update, which would stop the bound physics bodies', async () => {
  const { ghosts, render, place, frame, find } = await stage();
  const update = vi.spyOn(ghosts, 'update');
  await render(ghost('ann'));
  place('ann', 5);
  await frame();
  expect([find('ann').visible, find('ann').position.x, update.mock.calls.length]).toEqual([true, 5, 1]);
});

test('a Ghost is hidden once its entity has gone, or when its own prop says so', async () => {
  const { ghosts, render, place, frame, find } = await stage();
  await render(ghost('ann'), ghost('bo', { visible: false }));
  place('ann', 1);
  place('bo', 2);
  await frame();
  expect([find('ann').visible, find('bo').visible]).toEqual([true, false]);
  ghosts.remove('ann');
  await render(ghost('ann'), ghost('bo'));
  await frame();
  expect([find('ann').visible, find('bo').visible]).toEqual([false, true]);
});

test('a Ghost follows its new id, passes on its ref and props, and is let go when it unmounts', async () => {
  const { ghosts, render, place, frame } = await stage();
  const ref = createRef();
  place('ann', 1, { rotation: 1 });
  place('bo', 2, { rotation: 1 });
  await render(ghost('ann', { ref, scale: 3, rotation: false }));
  await frame();
  const group = ref.current;
  expect([group.position.x, group.scale.x, group.rotation.y]).toEqual([1, 3, 0]);
  await render(ghost('bo', { ref }));
  await frame();
  expect(group.position.x).toBe(2);
  expect(group.rotation.y).toBeCloseTo(1);

  await render();
  place('bo', 7);
  await frame();
  expect([ghosts.pose('bo').position.x, group.position.x]).toEqual([7, 2]);
});

test.for(['around the Ghost', 'around the provider'])(
  'Suspense %s hides it, and it then follows again',
  async (where) => {
    const { ghosts, renderBare, place, frame, find } = await stage();
    function Model({ loading }) {
      if (loading) use(loading);
      return null;
    }
    function game(loading) {
      const rival = ghost('ann', null, h(Model, { loading }));
      return where === 'around the Ghost'
        ? h(GhostsProvider, { ghosts }, h(Suspense, null, rival))
        : h(Suspense, null, h(GhostsProvider, { ghosts }, rival));
    }
    // First before it has ever been shown, and then while it is.
    for (const x of [5, 9]) {
      let finish = null;
      await renderBare(game(new Promise((resolve) => (finish = resolve))));
      place('ann', x);
      await frame();
      expect(find('ann')?.visible ?? false).toBe(false);
      await act(async () => finish());
      await frame();
      expect([find('ann').visible, find('ann').position.x]).toEqual([true, x]);
    }
  },
);

test('useGhostIds renders when an entity comes or goes, and not when one moves', async () => {
  const { ghosts, scene, render, place, frame } = await stage();
  const Rivals = vi.fn(() => useGhostIds().map((id) => ghost(id, { key: id })));
  const names = () => scene.children.map(({ name }) => name);
  await render(h(Rivals));
  place('ann', 1);
  place('bo', 2);
  await frame();
  expect(names()).toEqual(['ann', 'bo']);
  Rivals.mockClear();
  place('ann', 3);
  await frame();
  expect(Rivals).not.toHaveBeenCalled();
  ghosts.remove('ann');
  place('cy', 4);
  await frame();
  expect(names()).toEqual(['bo', 'cy']);
});

test("the game's own useFrame reads this frame's pose from useGhosts", async () => {
  const { render, place, frame } = await stage();
  let seen = 0;
  function Camera() {
    const ghosts = useGhosts();
    useFrame(() => {
      seen = ghosts.pose('ann').position.x;
    });
    return null;
  }
  place('ann', 0, { velocity: [10, 0, 0] });
  await render(h(Camera));
  await frame(100);
  expect(seen).toBeGreaterThan(0.5);
});

test('a provider given other ghosts moves its Ghosts over to them', async () => {
  const { ghosts, render, renderBare, place, frame, find, now } = await stage();
  place('ann', 1);
  await render(ghost('ann'));
  await frame();
  const next = createGhosts({ clock: now });
  next.receive('ann', { time: now(), position: [8, 0, 0] });
  await renderBare(h(GhostsProvider, { ghosts: next }, ghost('ann')));
  await frame();
  ghosts.update();
  expect(find('ann').position.x).toBe(8);
});

test.for([
  [() => ghost('ann'), /<Ghost> needs a <GhostsProvider>/],
  [() => h(GhostsProvider, {}), /"ghosts" of GhostsProvider must be from createGhosts/],
  [() => h(GhostsProvider, { ghosts: createRemotes() }), /"ghosts" of GhostsProvider must be from createGhosts/],
  [(ghosts) => h(GhostsProvider, { ghosts }, h(Ghost, {})), /"id" of Ghost must be a string or a number/],
  [(ghosts) => h(GhostsProvider, { ghosts }, ghost('ann', { rotation: [0, 1, 0] })), /"rotation" of Ghost must be/],
])('misuse %# gets an error that names it', async ([element, message]) => {
  const { ghosts, renderBare } = await stage();
  vi.spyOn(console, 'error').mockImplementation(() => {});
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  let caught = null;
  class Boundary extends Component {
    state = {};
    static getDerivedStateFromError(error) {
      caught = error;
      return { error };
    }
    render() {
      return this.state.error ? null : this.props.children;
    }
  }
  await renderBare(h(Boundary, null, element(ghosts)));
  expect(caught.message).toMatch(message);
});
