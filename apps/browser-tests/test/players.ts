import { fileURLToPath } from 'node:url';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';

export interface Player {
  page: Page;
  /** Console errors, uncaught exceptions, failed requests, and any request to another host. */
  faults: string[];
  /** Saves the page, as it is, into `screenshots/`. */
  screenshot(name: string): Promise<void>;
}

/** Babylon.js gives its version under the same prefix as its warnings. */
const LIBRARY_WARNING = /^(Ghostline|THREE|BJS(?!.*Babylon\.js v))/;

/** Small, because every pixel is drawn in software. */
const VIEWPORT = { width: 400, height: 240 };

/** Opens a page as a visitor of its own, and watches it for faults. */
export async function visit(browser: Browser, url: string, options: BrowserContextOptions = {}): Promise<Player> {
  const page = await browser.newPage({ viewport: VIEWPORT, ...options });
  page.setDefaultTimeout(240_000);
  const faults: string[] = [];
  const checkHost = (address: string): void => {
    if (new URL(address.replace(/^blob:/, '')).host !== new URL(url).host)
      faults.push(`A request to another host: ${address}`);
  };
  page.on('console', (message) => {
    if (message.type() === 'error' || LIBRARY_WARNING.test(message.text())) faults.push(message.text());
  });
  page.on('pageerror', (error) => faults.push(String(error.stack)));
  page.on('request', (request) => checkHost(request.url()));
  page.on('websocket', (socket) => checkHost(socket.url()));
  page.on('response', (response) => {
    if (response.status() >= 400) faults.push(`${response.status()} for ${response.url()}`);
  });
  await page.goto(url);
  return {
    page,
    faults,
    async screenshot(name: string): Promise<void> {
      await page.screenshot({ path: fileURLToPath(new URL(`../screenshots/${name}.png`, import.meta.url)) });
    },
  };
}
