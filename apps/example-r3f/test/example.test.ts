import { once } from 'node:events';
import { advance, createRoot, extend } from '@react-three/fiber';
import { createElement, StrictMode } from 'react';
import * as THREE from 'three';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { errorShare, gather, PATIENCE, serve } from '../../example-kit/test/harness.js';
import { Gliders } from '../src/gliders.js';
import { gliderAt, now, startServer } from '../src/server.js';

/** Strict mode closes its first socket while it connects. `ws` throws that error unless it is heard; browsers do not. */
class BrowserSocket extends WebSocket {
  constructor(url) {
    super(url);
    this.on('error', () => {});
  }
}
vi.stubGlobal('WebSocket', BrowserSocket);
extend(THREE);

function drawnGliders(scene) {
  advance(performance.now());
  return scene.children.filter((child) => child.isGroup);
}

/** The example's component under the real reconciler and frame loop, with a renderer that draws nothing. */
async function mount(host) {
  const scene = new THREE.Scene();
  const gl = { render() {}, setSize() {}, setPixelRatio() {} };
  const root = createRoot({});
  await root.configure({ gl, scene, frameloop: 'never', dpr: 1, size: { width: 1, height: 1, top: 0, left: 0 } });
  root.render(createElement(StrictMode, null, createElement(Gliders, { url: `ws://${host}` })));
  onTestFinished(() => root.unmount());
  await expect.poll(() => drawnGliders(scene), PATIENCE).toHaveLength(3);
  return { scene, root };
}

test('gliders are drawn far nearer the truth than their snapshots', async () => {
  const { scene } = await mount((await serve(startServer, 200)).host);
  function frame() {
    advance(performance.now());
    return [0, 1].map((id) => ({
      drawn: scene.getObjectByName(`${id}`).position.clone(),
      raw: scene.getObjectByName(`latest-${id}`).position.clone(),
      truth: new THREE.Vector3(...gliderAt(id, now())),
    }));
  }
  await gather(70, frame);
  expect(errorShare(await gather(120, frame))).toBeLessThan(0.5);
});

test('a glider comes and goes with its tab, and unmounting closes the socket', async () => {
  const { host } = await serve(startServer, 0);
  const { scene, root } = await mount(host);
  const socket = new WebSocket(`ws://${host}`);
  let world = {};
  socket.on('message', (data) => {
    world = JSON.parse(data).gliders ?? world;
  });
  await once(socket, 'open');
  await expect.poll(() => drawnGliders(scene), PATIENCE).toHaveLength(4);

  const other = new BrowserSocket(`ws://${host}`);
  await expect.poll(() => drawnGliders(scene), PATIENCE).toHaveLength(5);
  for (const text of ['', '{', 'null', '-1', 'Infinity', Buffer.from([255, 0]), 'x'.repeat(2000)]) other.send(text);
  await expect.poll(() => drawnGliders(scene), PATIENCE).toHaveLength(4);

  root.unmount();
  await expect.poll(() => Object.keys(world), PATIENCE).toHaveLength(3);
});
