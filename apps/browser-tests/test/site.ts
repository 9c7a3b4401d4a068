import { startServer } from '@ghostline/race-server';
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll } from 'vitest';
import { launchChromium } from './chromium.js';

/** Runs a server and a browser for the tests of one file, and closes every page after each test. */
export function useSite(): { browser(): Browser; address(path: string): string } {
  let server: Awaited<ReturnType<typeof startServer>>;
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
    server = await startServer({ port: 0 });
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => Promise.all([browser?.close(), server?.close()]));
  return { browser: () => browser, address: (path) => new URL(path, server.url).href };
}
