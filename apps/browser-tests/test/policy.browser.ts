import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from './chromium.js';

const CORE = new URL('../../../packages/core/dist/', import.meta.url);
const POLICIES = { '/open': "script-src 'self' 'wasm-unsafe-eval'", '/strict': "script-src 'self'" };
const GAME = `
  import { createRemotes } from '/core/index.js';
  let instances = 0;
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct: (Instance, given) => (instances++, new Instance(...given)) });
  const remotes = createRemotes();
  const path = [];
  for (let time = 0; time < 15000; time += 50) {
    remotes.receive('a', { time, position: [30 * Math.sin(time / 1000), 0, 10 * Math.sin(time / 500)] }, time + 300);
    remotes.update(time + 320);
    path.push(remotes.pose('a').position.x, remotes.pose('a').position.z);
  }
  document.body.textContent = JSON.stringify({ instances, path });`;

const server = createServer(({ url }, response) => {
  if (url in POLICIES) {
    response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': POLICIES[url] });
    response.end('<body><script type="module" src="/game.js"></script>');
  } else if (url.endsWith('.js')) {
    response.writeHead(200, { 'content-type': 'text/javascript' });
    response.end(url === '/game.js' ? GAME : readFileSync(new URL(url.replace('/core/', ''), CORE)));
  } else response.writeHead(404).end();
});
let browser: Browser;

beforeAll(async () => {
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  browser = await launchChromium();
});
afterAll(async () => {
  await browser?.close();
  server.close();
});

async function play(path) {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}${path}`);
  return JSON.parse(await page.textContent('body'));
}

test('a page whose policy forbids WebAssembly draws the same poses, to rounding', async () => {
  const [open, strict] = [await play('/open'), await play('/strict')];
  expect([open.instances, strict.instances]).toEqual([1, 0]);
  expect(open.path).toHaveLength(600);
  expect(strict.path).toEqual(open.path.map((value) => expect.closeTo(value, 3)));
});
