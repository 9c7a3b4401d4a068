import { deadReckoning, interpolation, type Predictor, routeMemory } from '@ghostline/core';
import { CAMERAS } from './camera.js';
import { restoreSettings, type Settings, watchSettings } from './controls.js';
import { Feed } from './feed.js';
import { Paint } from './paint.js';
import { Readout, show } from './readout.js';

/** After a longer frame the world slows down. Otherwise each slow frame would bring the next more snapshots. */
const LONGEST_FRAME_MS = 50;
const PREDICTORS: Record<string, Predictor | false> = {
  routeMemory: routeMemory(),
  deadReckoning: deadReckoning(),
  interpolation: interpolation(),
  none: false,
};

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const feed = new Feed();
const paint = new Paint();
const ids: number[] = [];
let settings = restoreSettings();
let now = 0;

async function start(): Promise<void> {
  let update = 0;
  let aspect = 1;
  const { createView } = await (settings.engine === 'three' ? import('./three-view.js') : import('./babylon-view.js'));
  const view = createView({
    canvas,
    ids,
    colors: paint.colors,
    clock: (): number => now,
    beforeUpdate(): void {
      update = -performance.now();
    },
    afterUpdate(): void {
      update += performance.now();
    },
  });
  const { ghosts } = view;
  new ResizeObserver(([{ contentRect }]) => {
    aspect = contentRect.width / contentRect.height;
    view.resize(contentRect.width, contentRect.height);
  }).observe(canvas);

  let applied: Settings | undefined;
  function applySettings(): void {
    const { cars, latency, predictor } = settings;
    for (const id of ids.splice(cars)) ghosts.remove(id);
    while (ids.length < cars) ids.push(ids.length);
    feed.link.configure({ latency, jitter: latency / 20 });
    if (predictor !== applied?.predictor) ghosts.configure({ predictor: PREDICTORS[predictor] });
    applied = settings;
  }

  const readout = new Readout();
  let lastFrame: number | undefined;
  function frame(time: number): void {
    if (settings !== applied) applySettings();
    now += Math.min(time - (lastFrame ?? time), LONGEST_FRAME_MS);
    lastFrame = time;
    const snapshots = feed.poll(now, ids.length);
    const shot = CAMERAS[settings.camera](now, aspect);

    const began = performance.now();
    for (let i = 0; i < snapshots; i++) ghosts.receive(feed.arrived[i].id, feed.arrived[i]);
    const received = performance.now();
    view.draw(shot);
    const render = performance.now() - received - update;

    const error = paint.touchUp(ghosts, ids.length, now);
    if (readout.add({ update, receive: received - began, render, snapshots, error })) show('cars', ghosts.ids().length);
    requestAnimationFrame(frame);
  }
  requestAnimationFrame(frame);
}

watchSettings((changed) => {
  settings = changed;
});
start().catch((error: unknown) => {
  (document.getElementById('fault') as HTMLElement).textContent =
    `This page needs WebGL, and could not start. ${error}`;
});
