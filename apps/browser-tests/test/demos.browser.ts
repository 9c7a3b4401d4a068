import { describe, expect, test } from 'vitest';
import { takePicture } from './picture.js';
import { ENGINES, useSite } from './site.js';

const { join } = useSite();
const NAMES = { three: 'Three.js', babylon: 'Babylon.js', phaser: 'Phaser' };

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const carId = (page) => page.waitForFunction(() => window.race?.client.car?.id).then((id) => id.jsonValue());

describe.each(ENGINES)('%s', (engine) => {
  test('the open panel leaves the race and its buttons clear, and names stay on their cars', async () => {
    const race = { room: `docked-${engine}`, bots: 7, countdown: 60, contact: 0, panel: 1 };
    const player = await join(engine, race, { viewport: { width: 800, height: 450 }, isMobile: true, hasTouch: true });
    const { page } = player;
    for (const [width, height] of [
      [800, 450],
      [360, 640],
    ]) {
      await page.setViewportSize({ width, height });
      const canvas = page.locator('canvas#view, #view canvas');
      await expect.poll(() => canvas.evaluate((view) => view.width - view.clientWidth)).toBeCloseTo(0, -1);
      const [panel, view] = [await page.locator('.hud-network').boundingBox(), await canvas.boundingBox()];
      expect(overlap(panel, view)).toBe(false);
      expect(view.width * view.height).toBeGreaterThan(0.6 * width * height);
      for (const name of ['Steer left', 'Steer right', 'Brake', 'Accelerate']) {
        const button = await page.getByRole('button', { name }).boundingBox();
        expect([overlap(panel, button), overlap(view, button)], name).toEqual([false, true]);
      }

      // The purple car is in full view from the player's place on the grid.
      await expect
        .poll(async () => {
          const car = (await takePicture(page)).find('#a45ee5');
          const tag = await page.locator('.hud-tags bdi', { hasText: 'Ace II' }).boundingBox();
          return car ? Math.hypot(tag.x + tag.width / 2 - car.x, tag.y + tag.height - car.y) : Infinity;
        })
        .toBeLessThan(40);
      await player.screenshot(`${engine}-docked-${width}x${height}`);
    }
    expect(player.faults).toEqual([]);
  });

  test('the menu names the engine and its links work, a reload keeps the car, and a drop shows the twin', async () => {
    const player = await join(engine, { room: `menu-${engine}`, bots: 0, laps: 20, countdown: 1, autopilot: 1 });
    const { page } = player;
    await page.locator('summary', { hasText: NAMES[engine] }).click();
    const links = await page.locator('.hud-menu a').evaluateAll((all) =>
      Promise.all(
        all.map(async ({ text, href }) => {
          const response = await fetch(href);
          return [text, response.ok && (await response.text())];
        }),
      ),
    );
    const others = ENGINES.filter((other) => other !== engine).map((other) => NAMES[other]);
    expect(Object.fromEntries(links)).toEqual({
      ...Object.fromEntries(others.map((name) => [name, expect.stringContaining(`race: ${name}`)])),
      'netcode.ts': expect.stringContaining(`from '@ghostline/${engine}'`),
      Docs: expect.stringContaining('npm run docs'),
      'Photo finish': expect.stringMatching(/photo finish/i),
    });

    await page.waitForFunction(() => window.race.client.car.speed > 25);
    const id = await carId(page);
    await page.reload();
    expect(await carId(page)).toBe(id);
    // A new room would give out the same id, but on the grid.
    expect(await page.evaluate(() => window.race.client.car.lapTime)).toBeGreaterThan(2000);

    await page.getByRole('button', { name: 'Network' }).click();
    await page.getByRole('button', { name: 'Drop my connection' }).click();
    await page.waitForFunction((name) => {
      const { scene } = window.race;
      const ghost = scene.getObjectByName?.(name) ?? scene.getMeshByName?.(name) ?? scene.children.getByName(name);
      return ghost.isEnabled?.() ?? ghost.visible;
    }, `ghost ${id}`);
    await expect.poll(() => page.locator('.hud-twin-result').textContent()).toMatch(/^Your twin drove for/);
    expect(player.faults).toEqual([]);
  });
});

test('the engine is heard after a key, a bump is louder, and the mute outlasts a reload', async () => {
  const { page, faults } = await join('phaser', { room: 'sound', bots: 0, countdown: 60 });
  // Listens in on what reaches the speakers.
  await page.evaluate(() => {
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (target) {
      if (target instanceof AudioDestinationNode) {
        window.tap = connect.call(this, new AnalyserNode(this.context, { fftSize: 32768 }));
      }
      return connect.call(this, target);
    };
    window.peak = () => {
      const samples = new Float32Array(32768);
      window.tap?.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    };
  });
  await page.keyboard.press('ArrowLeft');
  await page.waitForFunction(() => window.peak() > 0.02);
  expect(await page.evaluate(() => window.peak())).toBeLessThan(0.1);
  await page.evaluate(() => {
    const { client } = window.race;
    const { car } = client;
    Object.defineProperty(client, 'car', { get: () => ({ ...car, bumpedAt: client.drawTime }) });
  });
  await page.waitForFunction(() => window.peak() > 0.15);

  const mute = page.getByRole('button', { name: 'Mute' });
  await mute.click();
  await page.waitForFunction(() => window.tap.context.state === 'suspended');
  await page.reload();
  expect(await mute.getAttribute('aria-pressed')).toBe('true');
  expect(faults).toEqual([]);
});
