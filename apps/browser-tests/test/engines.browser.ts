import { describe, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from './chromium.js';
import { type Picture, takePicture } from './picture.js';
import { visit } from './players.js';
import { ENGINES, useSite } from './site.js';

const { browser, address, join } = useSite();

/** 1 if the three points go round clockwise, with y down, and −1 if they go the other way. */
const senseOf = ([a, b, c]) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));

/** Slow frames make inputs late. With contact, that would fade the colour by which the player's car is found. */
const OPAQUE = { contact: 0 };

describe.each(ENGINES)('%s', (engine) => {
  test('the cars are not mirrored on screen, and the picture fills a phone', async () => {
    const phone = { viewport: { width: 480, height: 270 }, isMobile: true, hasTouch: true };
    const player = await join(
      engine,
      { room: `grid-${engine}`, track: 'orchard', bots: 7, countdown: 60, ...OPAQUE },
      phone,
    );
    const { page } = player;
    await page.waitForFunction(() => window.race.client.drawn.size === 7);
    const cars = await page.evaluate(() => {
      const { car, race, drawn } = window.race.client;
      // Purple, cyan and the player's own pink: colours that the scenery lacks.
      const rivals = race.standings.filter(({ colour }) => ['#a45ee5', '#22c3c9'].includes(colour));
      const placed = [car, ...rivals.map(({ id, colour }) => ({ colour, position: drawn.get(id) }))];
      // Seen from above, +x is to the right and +z is down.
      return placed.map(({ colour, position }) => ({ colour, x: position.x, y: position.z }));
    });
    let picture: Picture;
    const spots = () => cars.map(({ colour }) => picture.find(colour));
    await expect
      .poll(async () => {
        picture = await takePicture(page);
        return spots();
      })
      .not.toContain(undefined);
    expect(senseOf(spots())).toBe(senseOf(cars));
    // With its z mirrored, this track would have grass here.
    expect(picture.roadShare(spots()[0])).toBeGreaterThan(0.6);

    for (const [width, height] of [
      [360, 720],
      [720, 360],
    ]) {
      await page.setViewportSize({ width, height });
      const size = (canvas) => [canvas.width, canvas.height, canvas.clientWidth, canvas.clientHeight];
      await expect
        .poll(() => page.locator('canvas#view, #view canvas').evaluate(size))
        .toEqual([width, height, width, height]);
      await player.screenshot(`${engine}-phone-${width}x${height}`);
    }
    expect(player.faults).toEqual([]);
  });

  test('there is road under the car where a track with its x mirrored would have grass', async () => {
    const race = { room: `bend-${engine}`, track: 'bowtie', bots: 4, countdown: 1, autopilot: 1, ...OPAQUE };
    const { page, faults } = await join(engine, race);
    await page.waitForFunction(() => {
      const { car, race } = window.race.client;
      const { course, width } = race.track;
      const gapAt = (x) => course.project([x, 0, car.position.z]).gap;
      if (gapAt(car.position.x) > width / 3 || gapAt(-car.position.x) < 1.5 * width) return false;
      // Holds the race still while the picture is taken.
      window.race.client.update = () => {};
      return true;
    });
    const picture = await takePicture(page);
    const colour = await page.evaluate(() => window.race.client.car.colour);
    expect(picture.roadShare(picture.find(colour))).toBeGreaterThan(0.6);
    expect(faults).toEqual([]);
  });
});

test('the open network panel leaves the speedometer in view', async () => {
  const player = await join('phaser', { room: 'panel', bots: 2, countdown: 60, panel: 1 });
  for (const [width, height] of [
    [1000, 660],
    [1100, 620],
    [1000, 900],
  ]) {
    await player.page.setViewportSize({ width, height });
    const [panel, speedometer] = await Promise.all(
      ['.hud-network', '.hud-speed'].map((part) => player.page.locator(part).boundingBox()),
    );
    // In a low window the panel docks beside the race.
    if (height < 660) expect(speedometer.x + speedometer.width).toBeLessThan(panel.x);
    else expect(panel.y + panel.height).toBeLessThan(speedometer.y);
    await player.screenshot(`panel-${width}x${height}`);
  }
  expect(player.faults).toEqual([]);
});

test('the landing page shows each demo', async () => {
  const player = await visit(browser(), address('/'), { viewport: { width: 1100, height: 700 } });
  const cards = await player.page
    .getByRole('link', { name: 'Race in' })
    .evaluateAll((links) => links.map((link) => [link.pathname, link.querySelector('img').naturalWidth]));
  expect(cards).toEqual(ENGINES.map((engine) => [`/${engine}/`, 640]));
  await player.screenshot('landing');
  expect(player.faults).toEqual([]);
});

test('a browser without WebGL is told so by the 3D demos', async () => {
  const plain = await launchChromium(['--disable-3d-apis']);
  onTestFinished(() => plain.close());
  for (const engine of ['three', 'babylon']) {
    const player = await visit(plain, address(`/${engine}/`));
    await expect.poll(() => player.page.getByRole('alert').textContent()).toMatch(/needs WebGL 2/);
    expect(player.faults).toEqual([]);
  }
});
