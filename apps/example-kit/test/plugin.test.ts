import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';

test('a Colyseus room can be joined through Vite, also after the restart that an edit causes', async () => {
  const root = fileURLToPath(new URL('../../example-colyseus', import.meta.url));
  const optimizeDeps = { noDiscovery: true };
  const vite = await createServer({ root, server: { port: 0 }, optimizeDeps, logLevel: 'warn' });
  onTestFinished(() => vite.close());
  async function reserveSeat() {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{}' };
    return (await fetch(`${vite.resolvedUrls.local[0]}game/matchmake/joinOrCreate/race`, request)).json();
  }

  await vite.listen();
  const first = await reserveSeat();
  expect(first.name).toBe('race');
  await vite.restart();
  const second = await reserveSeat();
  expect(second.name).toBe('race');
  expect(second.roomId).not.toBe(first.roomId);
});
