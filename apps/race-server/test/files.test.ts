import { once } from 'node:events';
import fs from 'node:fs';
import { request } from 'node:http';
import { syncBuiltinESMExports } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished, vi } from 'vitest';
import { serve, until } from './sockets.js';

async function site() {
  const root = fs.mkdtempSync(join(tmpdir(), 'ghostline-'));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const home = join(root, 'home');
  fs.mkdirSync(home);
  fs.writeFileSync(join(home, 'index.html'), 'Welcome');
  const { port } = await serve({ sites: { '/': home } });
  const get = async (path, headers) =>
    (await once(request({ host: '127.0.0.1', port, path, headers }).end(), 'response'))[0];
  return { root, home, get };
}

function watchReads() {
  const reads = vi.spyOn(fs, 'createReadStream');
  syncBuiltinESMExports();
  onTestFinished(() => {
    reads.mockRestore();
    syncBuiltinESMExports();
  });
  return reads;
}

it('follows no link out of a site', async () => {
  const { root, home, get } = await site();
  fs.writeFileSync(join(root, 'outside.txt'), 'Outside');
  fs.symlinkSync(root, join(home, 'up'), 'junction');
  await expect(get('/up/outside.txt')).rejects.toThrow();
  expect(await text(await get('/up/home/index.html'))).toBe('Welcome');
});

it.each(['bytes=5-2', 'bytes=-3', 'bytes=x'])('answers the range %s with the whole file', async (range) => {
  const { get } = await site();
  expect(await text(await get('/', { range }))).toBe('Welcome');
});

it('closes the file of a download that is broken off', async () => {
  const { home, get } = await site();
  fs.writeFileSync(join(home, 'big.bin'), Buffer.alloc(32_000_000));
  const reads = watchReads();
  (await get('/big.bin')).destroy();
  const file = reads.mock.results[0].value;
  await until(() => file.closed);
  expect(file.bytesRead).toBeLessThan(32_000_000);
});

it('outlives a file that cannot be read', async () => {
  const { home, get } = await site();
  const { createReadStream } = fs;
  watchReads().mockImplementationOnce(() => createReadStream(join(home, 'index.html')).destroy(new Error('EIO')));
  await expect(get('/')).rejects.toThrow();
  expect(await text(await get('/'))).toBe('Welcome');
});
