import { expect, test } from 'vitest';
import { laterLapErrors, readRecording, startRecording } from './drawn-error.js';
import { visit } from './players.js';
import { useSite } from './site.js';

const { browser, address, join } = useSite();

const ownCar = ({ page }) => page.evaluate(() => ({ ...window.race.client.car }));

test('at a 1 s round trip, two players see each other and the bots far nearer the truth than by reckoning', async () => {
  const race = { room: 'duel', track: 'kart', laps: 20, bots: 3, seed: 1, rtt: 1000, autopilot: 1 };
  const players = [await join('three', { ...race, name: 'Left' }), await join('three', { ...race, name: 'Right' })];
  for (const { page } of players) await startRecording(page);
  const ids = (await Promise.all(players.map(ownCar))).map(({ id }) => id);
  for (const { page } of players) {
    await page.waitForFunction(() => window.race.client.car.lap >= 4, null, { polling: 500 });
  }

  for (const [i, { page }] of players.entries()) {
    const recording = await readRecording(page);
    const bots = Object.keys(recording.heard).filter((id) => !ids.includes(id));
    expect(bots).toHaveLength(3);
    for (const [who, cars] of Object.entries({ 'the other player': [ids[1 - i]], 'the bots': bots })) {
      const { drawn, straightLine, age, samples } = laterLapErrors(recording, cars);
      const figures = `${drawn.toFixed(2)} m drawn, ${straightLine.toFixed(2)} m by straight line`;
      console.log(`Page ${i + 1}, ${who}: ${figures} (${samples} samples, ${age.toFixed(0)} ms old)`);
      expect(samples).toBeGreaterThan(20);
      // A whole round trip: half for the snapshot to come, and half by which the player's own car leads.
      expect(age).toBeGreaterThan(1000);
      expect(drawn, who).toBeLessThan(straightLine / 3);
    }
  }

  for (const [i, player] of players.entries()) {
    await player.page.setViewportSize({ width: 960, height: 540 });
    await player.screenshot(`three-duel-${i + 1}`);
    expect(player.faults).toEqual([]);
    await player.page.close();
  }
});

test('the landing page leads to a race, where keys drive the car', async () => {
  const player = await visit(browser(), address('/'), { viewport: { width: 480, height: 320 } });
  const { page } = player;
  await page.getByRole('link', { name: 'Race in Three.js' }).click();
  await page.waitForFunction(() => window.race?.client.race?.phase === 'racing');
  const drawnCar = () =>
    page.evaluate(() => {
      const { position, rotation } = window.race.scene.getObjectByName(`car ${window.race.client.car.id}`);
      return { x: position.x, z: position.z, heading: rotation.y };
    });
  const start = await drawnCar();
  expect((await ownCar(player)).speed).toBe(0);

  await page.keyboard.down('ArrowUp');
  await expect
    .poll(() =>
      drawnCar().then(({ x, z }) => (x - start.x) * Math.sin(start.heading) + (z - start.z) * Math.cos(start.heading)),
    )
    .toBeGreaterThan(3);
  for (const [key, side] of [
    ['ArrowLeft', 1],
    ['d', -1],
  ]) {
    const { heading } = await drawnCar();
    await page.keyboard.down(key);
    await expect.poll(async () => side * Math.sin((await drawnCar()).heading - heading)).toBeGreaterThan(0.2);
    await page.keyboard.up(key);
  }
  expect(player.faults).toEqual([]);
});

test('the scene follows the race: a guest comes and goes, and the next track replaces the last', async () => {
  const race = { room: 'short', track: 'kart', laps: 1, bots: 1, autopilot: 1, ghosts: 1, debug: 1 };
  const host = await join('three', race);
  const has = (name) => host.page.evaluate((name) => window.race.scene.getObjectByName(name) !== undefined, name);
  await expect.poll(() => has('Kart Yard')).toBe(true);

  const guest = await join('three', race);
  const guestCar = `car ${(await ownCar(guest)).id}`;
  await expect.poll(() => has(guestCar)).toBe(true);
  await guest.page.evaluate(() => window.race.client.close());
  await guest.page.close();
  await expect.poll(() => has(guestCar)).toBe(false);

  await expect.poll(() => has('Orchard Park')).toBe(true);
  expect(await has('Kart Yard')).toBe(false);
  await expect.poll(async () => (await ownCar(host)).lapTime).toBeGreaterThan(4000);
  await host.page.setViewportSize({ width: 960, height: 540 });
  await host.screenshot('three-next-track');
  expect([...host.faults, ...guest.faults]).toEqual([]);
});
