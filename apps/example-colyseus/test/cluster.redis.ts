import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import { Client } from '@colyseus/sdk';
import { expect, onTestFinished, test } from 'vitest';
import { PATIENCE, updated } from '../../example-kit/test/harness.js';
import { joinRace } from '../src/join.js';
import { followCars } from '../src/netcode.js';
import { Pedals, Race } from '../src/state.js';

const PROCESS = fileURLToPath(new URL('../dist/process.js', import.meta.url));

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a program for one test, and waits until it prints that it is ready. */
function start(command, args, ready) {
  const child = spawn(command, args.map(String));
  onTestFinished(() => child.kill('SIGKILL'));
  return new Promise((resolve, reject) => {
    let printed = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => {
        printed += text;
        if (printed.includes(ready)) resolve(child);
      });
    }
    child.on('error', (cause) => reject(new Error(`These tests need ${command} on the PATH`, { cause })));
    child.on('close', (code) => reject(new Error(`Ended with ${code}: ${printed}`)));
  });
}

const startProcess = (port, redisPort) =>
  start(process.execPath, [PROCESS, '--port', port, '--redis', `redis://127.0.0.1:${redisPort}`], 'serves races');

async function startCluster() {
  const redisPort = await freePort();
  await start('redis-server', ['--bind', '127.0.0.1', '--port', redisPort, '--save', ''], 'Ready to accept');
  const servers = [];
  while (servers.length < 2) {
    const port = await freePort();
    servers.push({ port, url: `http://127.0.0.1:${port}`, child: await startProcess(port, redisPort) });
  }
  return servers;
}

async function play(joining) {
  const room = await joining;
  room.reconnection.enabled = false;
  const remotes = followCars(room, {});
  const input = room.input({ type: Pedals });
  const sending = setInterval(() => room.connection.isOpen && input.send(), 1000 / 60);
  onTestFinished(() => clearInterval(sending));
  await expect.poll(() => remotes.ids(), PATIENCE).toContain(room.sessionId);
  return { room, remotes, hostPort: Number(new URL(room.connection.url).port) };
}

async function expectToSeeDriving({ remotes }, { room }) {
  const drawn = () => ({ ...updated(remotes).pose(room.sessionId).position });
  await expect.poll(() => remotes.ids(), PATIENCE).toContain(room.sessionId);
  const from = drawn();
  const travelled = ({ x, z }) => Math.hypot(x - from.x, z - from.z);
  await expect.poll(() => travelled(drawn()), PATIENCE).toBeGreaterThan(10);
}

test('players who enter by different processes race in one room', async () => {
  const [first, second] = await startCluster();
  const one = await play(joinRace([first.url]));
  const other = await play(joinRace([second.url]));
  expect(other.room.roomId).toBe(one.room.roomId);
  expect(other.hostPort).toBe(one.hostPort);
  await expectToSeeDriving(one, other);
  await expectToSeeDriving(other, one);
});

test("killing a process leaves the other's room running, and its own players join a new race", async () => {
  const servers = await startCluster();
  const lost = [await play(joinRace([servers[0].url])), await play(joinRace([servers[1].url]))];
  const killed = servers.find(({ port }) => port === lost[0].hostPort);
  const survivor = servers.find((server) => server !== killed);
  // A new room goes to the process with the fewest, once the counts have been shared.
  const openRoom = () => play(new Client(killed.url).create('race', {}, Race));
  let spared = await openRoom();
  while (spared.hostPort !== survivor.port) spared = await openRoom();

  killed.child.kill('SIGKILL');
  for (const { remotes } of lost) await expect.poll(() => remotes.ids(), PATIENCE).toEqual([]);
  await expectToSeeDriving(spared, spared);

  // The dead process is tried first, and its rooms are still on the shared list.
  const back = await Promise.all(lost.map(() => play(joinRace([killed.url, survivor.url]))));
  for (const player of back) {
    expect(player.hostPort).toBe(survivor.port);
    expect(player.room.roomId).not.toBe(lost[0].room.roomId);
    await expectToSeeDriving(player, player);
  }
  expect(spared.room.connection.isOpen).toBe(true);
});

test('when the only room dies with its process, its players meet again in a new one', async () => {
  const servers = await startCluster();
  const urls = servers.map(({ url }) => url);
  const { room, hostPort } = await play(joinRace(urls));
  const left = new Promise((resolve) => room.onLeave(resolve));
  servers.find(({ port }) => port === hostPort).child.kill('SIGKILL');
  await left;

  const [one, other] = await Promise.all([play(joinRace(urls)), play(joinRace(urls))]);
  expect(one.room.roomId).not.toBe(room.roomId);
  await expectToSeeDriving(one, other);
});

test('a process with no Redis says so, and ends', async () => {
  await expect(startProcess(await freePort(), await freePort())).rejects.toThrow(/Ended with 1: Redis does not answer/);
});
