import { startServer } from '@ghostline/race-server';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { afterAll, afterEach, beforeAll } from 'vitest';
import { launchChromium } from './chromium.js';
import { type Player, visit } from './players.js';

export const ENGINES = ['three', 'babylon', 'phaser'];

interface Site {
  browser(): Browser;
  address(path: string): string;
  /** Opens an engine's demo, and waits for its car. `root` is another way to the server, such as a relay. */
  join(engine: string, query: object, options?: BrowserContextOptions, root?: string): Promise<Player>;
}

/** Runs a server and a browser for the tests of one file, and closes every page after each test. */
export function useSite(): Site {
  let server: Awaited<ReturnType<typeof startServer>>;
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
    server = await startServer({ port: 0 });
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => Promise.all([browser?.close(), server?.close()]));
  return {
    browser: () => browser,
    address: (path) => new URL(path, server.url).href,
    async join(engine, query, options = {}, root = server.url) {
      const player = await visit(browser, `${root}${engine}/?${new URLSearchParams(query)}`, options);
      await player.page.waitForFunction(() => window.race?.client.car);
      return player;
    },
  };
}
