import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { expect, test as plainTest } from 'vitest';
import { launchChromium } from '../../../apps/browser-tests/test/chromium.js';
import { visit } from '../../../apps/browser-tests/test/players.js';

/** A test with `titleOf`, which opens a page of a folder in Chromium, and waits for the title that it gives itself. */
export const test = plainTest
  // biome-ignore lint/correctness/noEmptyPattern: vitest reads from this pattern what a fixture needs.
  .extend('browser', { scope: 'file' }, async ({}, { onCleanup }) => {
    const browser = await launchChromium();
    onCleanup(() => browser.close());
    return browser;
  })
  .extend('titleOf', ({ browser }) => async (folder: string, file: string): Promise<string> => {
    const server = createServer(sirv(folder, { dev: true }));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    try {
      const { page, faults } = await visit(browser, `http://127.0.0.1:${server.address().port}/${file}`);
      await expect.poll(async () => faults.length > 0 || (await page.title()) !== '').toBe(true);
      const title = await page.title();
      await page.close();
      expect(faults, file).toEqual([]);
      return title;
    } finally {
      server.close();
    }
  });

/** The rival of `consumer/drive.ts` is at 20 when its newest snapshot says 17. */
export function expectPrediction(title: string, page: string): void {
  expect(Number(title.replace('drawn at ', '')), page).toBeCloseTo(20, 0);
}
