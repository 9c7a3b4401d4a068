import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { startServer } from '../src/server.js';

const main = fileURLToPath(new URL('../dist/main.js', import.meta.url));
const run = (...args) => spawnSync(process.execPath, [main, ...args], { encoding: 'utf8', timeout: 60_000 });

it.each(['SIGINT', 'SIGTERM'])('prints a loopback URL, and on %s tells its players and exits', async (signal) => {
  const child = spawn(process.execPath, [main, '--port', '0']);
  onTestFinished(() => void child.kill('SIGKILL'));
  const [address] = String(await once(child.stdout, 'data')).match(/127\.0\.0\.1:\d+/);
  const socket = new WebSocket(`ws://${address}/socket`);
  await once(socket, 'message');
  child.kill(signal);
  const [[code], [status]] = await Promise.all([once(socket, 'close'), once(child, 'exit')]);
  expect([code, status]).toEqual([1001, 0]);
});

it.each([
  [['--port', 'abc'], '--port must be a whole number'],
  [['--port', '70000'], '--port must be a whole number'],
  [['--port'], 'argument missing'],
  [['--prot', '1'], "Unknown option '--prot'"],
  [['--host', ''], '--host must be an address'],
  [['--allow-origin', 'localhost'], '--allow-origin must be like'],
])('explains %j', (args, message) => {
  const { status, stderr } = run(...args);
  expect(status).toBe(2);
  expect(stderr).toContain(message);
  expect(stderr).toContain('Usage');
});

it('explains a port in use', async () => {
  const server = await startServer({ port: 0 });
  onTestFinished(() => server.close());
  const { status, stderr } = run('--port', String(server.port));
  expect(status).toBe(1);
  expect(stderr).toContain(`Port ${server.port} is in use`);
});
