import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from './chromium.js';
import { takePicture } from './picture.js';
import { visit } from './players.js';

const GHOST = '#40e0d0';
/** React Three Fiber itself causes this warning. */
const isOurs = (fault) => !fault.startsWith('THREE.Clock');

const browser = await launchChromium();
afterAll(() => browser.close());

test.for(['websocket', 'socketio', 'r3f', 'colyseus', 'platformer'])(
  'the %s example moves its ghosts in one tab',
  async (name) => {
    const root = fileURLToPath(new URL(`../../example-${name}`, import.meta.url));
    const vite = await createServer({ root, server: { port: 0 }, logLevel: 'warn' });
    onTestFinished(() => vite.close());
    await vite.listen();
    const viewport = { width: 480, height: 380 };
    const { page, faults, screenshot } = await visit(browser, vite.resolvedUrls.local[0], { viewport });
    onTestFinished(() => page.close());

    const ghosts = async () => (await takePicture(page)).find(GHOST);
    await expect.poll(ghosts).toBeDefined();
    const first = await ghosts();
    const gapFromFirst = ({ x, y } = first) => Math.hypot(x - first.x, y - first.y);
    await expect.poll(async () => gapFromFirst(await ghosts())).toBeGreaterThan(20);

    // The label changes only when the server confirms it.
    await page.getByRole('slider').fill('300');
    await expect.poll(() => page.textContent('output')).toBe('300 ms');
    await screenshot(`example-${name}`);
    expect(faults.filter(isOurs)).toEqual([]);
  },
);

test('the rapier example draws a match in motion', async () => {
  const root = fileURLToPath(new URL('../../example-rapier', import.meta.url));
  const vite = await createServer({ root, server: { port: 0 }, logLevel: 'warn' });
  onTestFinished(() => vite.close());
  await vite.listen();
  const viewport = { width: 480, height: 380 };
  const { page, faults, screenshot } = await visit(browser, vite.resolvedUrls.local[0], { viewport });
  onTestFinished(() => page.close());

  // Only a state from the server writes the score.
  await expect.poll(() => page.textContent('body')).toMatch(/\d – \d/);
  const first = await page.screenshot();
  await expect.poll(async () => first.equals(await page.screenshot())).toBe(false);
  await screenshot('example-rapier');
  expect(faults.filter(isOurs)).toEqual([]);
});
