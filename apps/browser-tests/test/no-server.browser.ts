import { fileURLToPath } from 'node:url';
import { preview } from 'vite';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from './chromium.js';
import { visit } from './players.js';
import { ENGINES } from './site.js';

const browser = await launchChromium();
// Static files alone, under a base path as on the docs site.
const files = await preview({
  configFile: false,
  appType: 'mpa',
  root: fileURLToPath(new URL('../../race-worker', import.meta.url)),
  base: '/site/race/',
  preview: { host: '127.0.0.1', port: 0 },
});
afterAll(() => Promise.all([browser.close(), files.close()]));

async function open(engine, query) {
  const player = await visit(browser, `${files.resolvedUrls.local[0]}${engine}/?${new URLSearchParams(query)}`);
  onTestFinished(() => player.page.close());
  return player;
}

test.for(ENGINES)('%s races bots with no server, behind the simulated connection', async (engine) => {
  const { page, faults } = await open(engine, { rtt: 400, bots: 2, countdown: 1, autopilot: 1 });
  await page.waitForFunction(() => window.race?.client.drawn.size === 2);
  const places = () =>
    page.evaluate(() =>
      [window.race.client.car.position, ...window.race.client.drawn.values()].map(({ x, z }) => [x, z]),
    );
  const grid = await places();
  const leastTravel = (now) => Math.min(...now.map(([x, z], i) => Math.hypot(x - grid[i][0], z - grid[i][1])));
  await expect.poll(async () => leastTravel(await places())).toBeGreaterThan(20);
  expect(await page.evaluate(() => window.race.client.stats.roundTrip)).toBeGreaterThan(350);
  expect(faults).toEqual([]);
});

test('the menu links only to pages that the site has', async () => {
  const { page } = await open('phaser', {});
  await page.waitForSelector('.hud-menu');
  const paths = await page.locator('.hud-menu a[href^=http]').evaluateAll((all) => all.map((link) => link.pathname));
  expect(paths).toEqual(['/site/race/three/', '/site/race/babylon/', '/site/race.html']);
});

test('a bad query is refused with its reason', async () => {
  const { page } = await open('phaser', { laps: 999 });
  await page.waitForFunction(() => window.race?.client.status === 'refused');
  expect(await page.evaluate(() => window.race.client.problem)).toContain('laps');
});
