import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { launchChromium } from '../../apps/browser-tests/test/chromium.js';

const FOLDER = fileURLToPath(new URL('../.vitepress/dist', import.meta.url));
const ORIGIN = 'https://site.invalid';

if (!existsSync(FOLDER)) throw new Error('These tests need the built site. Run `npm run docs:build` first.');

export const readBuiltPages = () =>
  readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.html'))
    .map((path) => ({ path, html: readFileSync(join(FOLDER, path), 'utf8') }));

export const PHONE = { viewport: { width: 375, height: 667 } };

/** Keeps a browser for a test file. Returns a function that opens a tab on the built site, which is read from disk. */
export function useBuiltSite() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  }, 120_000);
  afterAll(() => browser?.close(), 120_000);

  return async (options = {}) => {
    const tab = await browser.newPage({ baseURL: ORIGIN, ...options });
    onTestFinished(() => tab.close());
    await tab.route('**', (route) => {
      const { origin, pathname } = new URL(route.request().url());
      const path = join(FOLDER, pathname.replace(/\/$/, '/index.html'));
      return origin === ORIGIN && existsSync(path) ? route.fulfill({ path }) : route.abort();
    });
    return tab;
  };
}
