import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Browser } from 'playwright-core';
import { build, type PreviewServer, preview } from 'vite';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium } from './chromium.js';
import { takePicture } from './picture.js';
import { visit } from './players.js';
import { ENGINES } from './site.js';

const root = fileURLToPath(new URL('inspected-games', import.meta.url));
const GHOSTLINE = fileURLToPath(new URL('../../../packages/lab/bin/ghostline.js', import.meta.url));
const [SNAPSHOT, POSE, BODY, POST] = ['#ffc933', '#ff4fd8', '#40e0d0', '#3050ff'];
const MARKUP = '<img src=x onerror=alert(1)>';
const DESKTOP = { viewport: { width: 1000, height: 560 } };

const scratch = mkdtempSync(join(tmpdir(), 'ghostline-inspector-'));
let browser: Browser;
let server: PreviewServer;

beforeAll(async () => {
  const input = ENGINES.map((engine) => join(root, `${engine}.html`));
  const config = { root, configFile: false, logLevel: 'error' };
  const outDir = join(scratch, 'site');
  await build({ ...config, build: { outDir, minify: false, rolldownOptions: { input } } });
  server = await preview({ ...config, build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
  browser = await launchChromium();
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
afterAll(async () => {
  await Promise.all([browser?.close(), server?.close()]);
  rmSync(scratch, { recursive: true });
});

async function openInspected(engine, query = '', options = {}) {
  const player = await visit(browser, `${server.resolvedUrls.local[0]}${engine}.html?${query}`, options);
  await player.page.waitForFunction(() => window.game);
  await player.page.evaluate(() => {
    game.objectsBefore = game.countObjects();
    game.inspector = game.inspect();
  });
  return player;
}

/** An entity's row, as numbers. */
async function figuresOf(page, id) {
  const cells = await page.getByRole('row', { name: id }).first().getByRole('cell').allTextContents();
  const [rate, jitter, age, error] = cells.map((text) => Number.parseFloat(text.replace('≈', '')));
  return { rate, jitter, age, error };
}

const gap = (a, b) => (a && b ? Math.hypot(a.x - b.x, a.y - b.y) : Infinity);
const markerOffPost = (page) => takePicture(page).then(({ find }) => gap(find(SNAPSHOT), find(POST)));

describe.each(ENGINES)('in %s', (engine) => {
  test.for(['still', 'still&interpolated'])(
    'it marks the last snapshot, and leaves nothing behind: %s',
    async (query) => {
      const { page, faults } = await openInspected(engine, query, { viewport: { width: 480, height: 400 } });
      await expect.poll(() => markerOffPost(page)).toBeLessThan(4);
      const { find } = await takePicture(page);
      const [post, body] = [find(POST), find(BODY)];
      // Most of the pose's colour is in the line between the two.
      expect(gap(find(POSE), { x: (post.x + body.x) / 2, y: (post.y + body.y) / 2 })).toBeLessThan(gap(post, body) / 4);

      await page.evaluate(() => game.inspector.dispose());
      await expect.poll(async () => (await takePicture(page)).find(SNAPSHOT)).toBeUndefined();
      expect(await page.evaluate(() => game.countObjects() - game.objectsBefore)).toBe(0);
      expect([await page.locator('ghostline-inspector').count(), faults]).toEqual([0, []]);
    },
  );

  test('it measures, adds latency, and downloads what the lab reads', async () => {
    const { page, faults, screenshot } = await openInspected(engine, '', DESKTOP);
    await expect.poll(() => page.getByRole('rowheader').allTextContents()).toEqual([MARKUP, 'ann', 'bob']);
    await expect.poll(async () => (await figuresOf(page, 'ann')).age).toBeLessThan(200);
    await page.getByRole('slider', { name: 'Latency' }).fill('600');
    await page.getByRole('slider', { name: 'Jitter' }).fill('40');
    await expect.poll(async () => (await figuresOf(page, 'ann')).jitter).toBeGreaterThan(15);
    await expect.poll(async () => (await figuresOf(page, 'ann')).error).toBeGreaterThan(0);
    expect((await figuresOf(page, 'ann')).age).toBeGreaterThanOrEqual(600);
    await page.evaluate(() => game.ghosts.receive('bob', { position: '<b>here</b>' }));
    await page.getByText('but is "<b>here</b>"').waitFor();
    await screenshot(`inspector-${engine}`);

    await page.waitForFunction(() => performance.now() > 15_000);
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download recording').click()]);
    const file = join(scratch, download.suggestedFilename());
    await download.saveAs(file);
    expect(readFileSync(file, 'utf8')).toContain(`,"${MARKUP}"\n`);
    expect(faults).toEqual([expect.stringContaining('"bob" is invalid')]);
    await page.close();
    const ranking = execFileSync(process.execPath, [GHOSTLINE, 'compare', file], { encoding: 'utf8', stdio: 'pipe' });
    expect(ranking).toMatch(/^3 runs.*^Best: /ms);
  });

  test('the game keeps its keys, and gets none of the panel’s clicks', async () => {
    const { page } = await openInspected(engine, '', DESKTOP);
    const slider = page.getByRole('slider', { name: 'Latency' });
    await page.locator('canvas').focus();
    await page.getByRole('button', { name: '3G' }).click();
    await page.keyboard.press(' ');
    await page.getByText('Resend what is lost').click();
    await page.keyboard.press(' ');
    const { x, y, width, height } = await slider.boundingBox();
    await page.mouse.move(x + 10, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width + 5, y + height / 2, { steps: 3 });
    await page.mouse.up();
    await page.keyboard.press('ArrowLeft');
    expect(await page.evaluate(() => [game.keys, game.presses])).toEqual([[' ', ' ', 'ArrowLeft'], 0]);
    expect([await slider.inputValue(), await page.getByRole('switch').first().isChecked()]).toEqual(['1500', true]);

    // With no pointer, Tab leads in and Escape out.
    while (!(await slider.evaluate((input) => input.matches(':focus')))) await page.keyboard.press('Tab');
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('Escape');
    await page.keyboard.press('w');
    expect([await slider.inputValue(), await page.evaluate(() => game.keys.at(-1))]).toEqual(['1495', 'w']);
  });
});

test('it follows a Phaser Scene through a restart', async () => {
  const { page, faults } = await openInspected('phaser', 'still', { viewport: { width: 480, height: 400 } });
  await expect.poll(() => markerOffPost(page)).toBeLessThan(4);
  await page.evaluate(() => game.restart());
  await expect.poll(() => markerOffPost(page)).toBeLessThan(4);
  expect([await page.evaluate(() => game.countObjects() - game.objectsBefore), faults]).toEqual([1, []]);
});

test.for([
  ['upright', { width: 360, height: 640 }],
  ['sideways', { width: 740, height: 360 }],
])('on a phone held %s it starts shut, fits, and works by touch', async ([name, viewport]) => {
  const { page, screenshot } = await openInspected('three', 'untimed', { viewport, isMobile: true, hasTouch: true });
  const header = page.getByRole('button', { name: '3 entities', expanded: false });
  await header.tap();
  await page.getByRole('button', { name: 'Satellite' }).tap();
  await page.getByRole('button', { name: '+310 ms 3 warnings' }).waitFor();
  await page.getByText('Timed by arrival').waitFor();
  const { x, y, width, height } = await page.getByRole('region').boundingBox();
  expect([x + width <= viewport.width, y + height <= viewport.height]).toEqual([true, true]);
  const cut = await page
    .getByRole('cell')
    .evaluateAll((cells) => cells.filter((c) => c.scrollWidth > c.clientWidth).length);
  expect(cut).toBe(0);
  await screenshot(`inspector-phone-${name}`);
  await page.getByRole('button', { name: 'Remove inspector' }).tap();
  expect(await page.locator('ghostline-inspector').count()).toBe(0);
});
