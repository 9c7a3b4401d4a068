import { createRaceClient } from '@ghostline/race-kit';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { ENGINES, useSite } from './site.js';

const { address, join } = useSite();
const VIEW = { viewport: { width: 640, height: 360 } };

/** A player with no page, who stands on the grid. The first and the third in a room stand one behind the other. */
async function park(room, roundTrip) {
  const url = address(`/socket?room=${room}&bots=0&countdown=1&contact=1`).replace('http', 'ws');
  const client = createRaceClient({ url, WebSocket, link: { roundTrip } });
  const timer = setInterval(() => client.update({ steer: 0, throttle: 0, brake: 0 }), 16);
  onTestFinished(() => {
    clearInterval(timer);
    client.close();
  });
  await expect.poll(() => client.car).toBeDefined();
  return client;
}

/**
 * In the page: drives into the first car, and stops the clock there for a picture. Frames drawn in software are too far
 * apart for inputs to be in time, so nothing is drawn on the way, and a timer runs the client.
 */
async function driveIntoParkedCar(isFar) {
  const { client } = window.race;
  const { requestAnimationFrame } = window;
  const heldFrames = [];
  window.requestAnimationFrame = (frame) => heldFrames.push(frame);
  await new Promise(requestAnimationFrame);

  async function driveUntil(throttle, condition, forMs = 0) {
    for (let since = performance.now(); !condition() || performance.now() - since < forMs; ) {
      if (client.car.speed > 15) throw new Error('The car has gone past the parked one');
      if (!condition()) since = performance.now();
      await new Promise((resolve) => setTimeout(resolve, 16));
      client.update({ steer: 0, throttle, brake: 0 });
    }
  }
  const gap = () => {
    const [a, b] = [client.car.position, client.truePose('player-1').position];
    return Math.hypot(a.x - b.x, a.z - b.z);
  };

  await driveUntil(0, () => client.car.seeThrough === (isFar ? 'latency' : undefined), 1000);
  if (isFar) await driveUntil(0.5, () => gap() < 3);
  else await driveUntil(1, () => gap() < 4.6, 120);
  const stoppedAt = performance.now();
  performance.now = () => stoppedAt;
  window.requestAnimationFrame = requestAnimationFrame;
  for (const frame of heldFrames) requestAnimationFrame(frame);
  for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
  const [own, rival] = [client.car.position, client.drawn.get('player-1')];
  return Math.hypot(own.x - rival.x, own.z - rival.z);
}

/** In the page: the opacity of each player's car, as the engine has it. */
function readOpacities(engine) {
  const { scene } = window.race;
  const read = {
    three: (name) => scene.getObjectByName(name).body.material.opacity,
    babylon: (name) => scene.getTransformNodeByName(name).body.visibility,
    phaser: (name) => scene.children.getByName(name).alpha,
  }[engine];
  return [1, 2, 3].map((player) => Math.round(10 * read(`car player-${player}`)) / 10);
}

/** The page's car stands behind a solid one, and beside one whose player is far away. */
async function lineUp(engine, rtt) {
  const room = `contact-${engine}-${rtt}`;
  const parked = await park(room, 0);
  await park(room, 600);
  const start = parked.car.position;
  const player = await join(engine, { room, rtt, panel: 0 }, VIEW);
  await player.page.waitForFunction(() => window.race.client.drawn.size === 2);
  // Babylon.js fetches shaders as it first needs them.
  await player.page.evaluate(() => window.race.scene.whenReadyAsync?.());
  return { ...player, pushed: () => Math.hypot(parked.car.position.x - start.x, parked.car.position.z - start.z) };
}

describe.each(ENGINES)('%s', (engine) => {
  test('a player bumps a parked car, and the server moves it', async () => {
    const { page, screenshot, faults, pushed } = await lineUp(engine, 100);
    const drawnGap = await page.evaluate(driveIntoParkedCar, false);
    await screenshot(`${engine}-bump`);
    expect(drawnGap).toBeGreaterThan(4);
    expect(await page.evaluate(readOpacities, engine)).toEqual([1, 0.4, 1]);
    expect(await page.locator('.hud-standings').textContent()).toContain('no contact');
    await expect.poll(pushed).toBeGreaterThan(1);
    expect(faults).toEqual([]);
  });

  test('a player who is too far away is see-through, passes through, and is told why', async () => {
    const { page, screenshot, faults, pushed } = await lineUp(engine, 600);
    const drawnGap = await page.evaluate(driveIntoParkedCar, true);
    await screenshot(`${engine}-see-through`);
    expect(drawnGap).toBeLessThan(3.5);
    expect(await page.evaluate(readOpacities, engine)).toEqual([1, 0.4, 0.4]);
    expect(await page.locator('.hud-contact').innerText()).toMatch(/pass through you.*round trip/);
    expect(pushed()).toBe(0);
    expect(faults).toEqual([]);
  });
});
