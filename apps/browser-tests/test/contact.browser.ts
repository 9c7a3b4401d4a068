import { createRaceClient } from '@ghostline/race-kit';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { ENGINES, useSite } from './site.js';

const { address, join } = useSite();
const VIEW = { viewport: { width: 640, height: 360 } };

/** A player with no page, who stands on the grid. The first and the third in a room stand one behind the other. */
async function park(room) {
  const url = address(`/socket?room=${room}&bots=0&countdown=1&contact=1`).replace('http', 'ws');
  const client = createRaceClient({ url, WebSocket });
  const timer = setInterval(() => client.update({ steer: 0, throttle: 0, brake: 0 }), 16);
  onTestFinished(() => {
    clearInterval(timer);
    client.close();
  });
  await expect.poll(() => client.car).toBeDefined();
  return client;
}

/** Frames drawn in software are too far apart for inputs to be in time, so a timer runs the client between them. */
function driveByTimer() {
  const { client } = window.race;
  const update = client.update.bind(client);
  client.update = () => {};
  window.throttle = 0;
  setInterval(() => update({ steer: 0, throttle: window.throttle, brake: 0 }), 16);
}

const gap = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

describe.each(ENGINES)('%s', (engine) => {
  test('a player bumps a parked car, and passes through it from too far away', async () => {
    const room = `contact-${engine}`;
    const parked = await park(room);
    const beside = await park(room);
    const player = await join(engine, { room, rtt: 100, panel: 0 }, VIEW);
    const { page } = player;
    await page.evaluate(driveByTimer);
    const start = parked.car.position;
    /** Gently, so that the cars stay together whatever the frame rate. */
    const creepUntil = async (isDone) => {
      await page.evaluate(() => {
        window.creep = setInterval(() => {
          const { car, drawn } = window.race.client;
          const waits = car.seeThrough && car.seeThrough !== 'latency';
          const { x, z } = drawn.get('player-1');
          const isInside = Math.hypot(x - car.position.x, z - car.position.z) < 3;
          window.throttle = waits || isInside || car.speed > 3 ? 0 : 1;
        }, 16);
      });
      await expect.poll(isDone).toBe(true);
    };
    const driver = () => page.evaluate(() => window.race.client.car.position);

    await creepUntil(() => gap(start, parked.car.position) > 2);
    await player.screenshot(`${engine}-bump`);
    expect(gap(await driver(), parked.car.position)).toBeGreaterThan(3.5);

    await page.evaluate(() => window.race.client.setLink({ roundTrip: 600 }));
    beside.setLink({ roundTrip: 600 });
    await expect.poll(() => page.locator('.hud-contact').innerText()).toMatch(/pass through you.*round trip/);
    await expect.poll(async () => gap(await driver(), parked.car.position)).toBeLessThan(3);
    await expect.poll(() => page.locator('.hud-standings').textContent()).toContain('no contact');
    await player.screenshot(`${engine}-see-through`);
    expect(player.faults).toEqual([]);
  });
});
