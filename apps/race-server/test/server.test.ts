import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { createRaceClient } from '@ghostline/race-kit';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { join as joinRoom, serve, socketUrl, until } from './sockets.js';

function play(server, query, options = {}) {
  const client = createRaceClient({ url: socketUrl(server, query), WebSocket, autopilot: true, ...options });
  const frames = setInterval(() => client.update({ steer: 0, throttle: 0, brake: 0 }), 16);
  onTestFinished(() => {
    clearInterval(frames);
    client.close();
  });
  return client;
}

describe('over real sockets', () => {
  it('a room outlasts the reload of its only page, but a closed tab does not choose a newcomer’s track', async () => {
    const server = await serve();
    async function joinAndUnload(query) {
      const { socket, welcome, state } = await joinRoom(server, query);
      socket.close(4002);
      await once(socket, 'close');
      return { token: welcome.token, track: state.race.track };
    }
    const first = await joinAndUnload('track=kart');
    expect(await joinAndUnload(`resume=${first.token}`)).toEqual(first);
    expect((await joinAndUnload('track=quarry')).track).toBe('quarry');
  });

  it('two players race to the same standings, one on a bad link', async () => {
    const server = await serve();
    const first = play(server, 'track=kart&laps=1&bots=1&countdown=3&name=<i>One');
    await until(() => first.race);
    const second = play(server, 'track=quarry', { link: { roundTrip: 1000, jitter: 100, loss: 0.1 } });
    const results = async (client) => (await until(() => client.race?.phase === 'results' && client.race)).standings;
    const [one, two] = await Promise.all([results(first), results(second)]);
    expect(one).toEqual(two);
    expect(one.map(({ name }) => name).sort()).toEqual(['<i>One', 'Ace', 'Player 2']);
    for (const { finishTime } of one) expect(finishTime).toBeGreaterThan(12_000);
  });

  it('rooms are apart, and one past the limit waits for a free one', async () => {
    const server = await serve({ maxRooms: 2 });
    const [a, b] = [play(server, 'room=a&bots=1'), play(server, 'room=b&bots=2&track=bowtie')];
    await until(() => a.race && b.race);
    expect([a.race.standings.length, b.race.standings.length, b.race.track.id]).toEqual([2, 3, 'bowtie']);
    const c = play(server, 'room=c');
    expect(await until(() => c.problem)).toBe('The server has no room free.');
    a.close();
    await until(() => c.race);
  });

  it('a broken connection comes back to the same car', async () => {
    const sockets = [];
    class Watched extends WebSocket {
      constructor(url) {
        super(url);
        sockets.push(this);
      }
    }
    const client = play(await serve(), '', { WebSocket: Watched });
    const { id } = await until(() => client.car);
    const statuses = [];
    client.on('status', (status) => statuses.push(status));
    sockets[0].terminate();
    await until(() => statuses.length >= 2);
    expect([statuses, client.car.id]).toEqual([['reconnecting', 'connected'], id]);
  });

  it('a client outlives a restart of the server', async () => {
    const server = await serve();
    const client = play(server, '');
    const { startsAt } = await until(() => client.race);
    await server.close();
    await until(() => client.status === 'reconnecting');
    await serve({ port: server.port });
    await until(() => client.race?.startsAt > startsAt);
  });

  it('a bad query is refused with its cause', async () => {
    const client = play(await serve(), 'laps=999');
    await until(() => client.status === 'refused');
    expect(client.problem).toBe('"laps" must be a whole number from 1 to 20.');
  });

  it.each([
    ['a binary message', Buffer.from('{}'), 4000],
    ['a message whose fault is long to tell', JSON.stringify({ type: '🚗'.repeat(200) }), 4000],
  ])('%s closes its socket alone', async (_, message, code) => {
    const server = await serve();
    const other = play(server, '');
    const socket = new WebSocket(socketUrl(server));
    await once(socket, 'open');
    socket.send(message);
    expect((await once(socket, 'close'))[0]).toBe(code);
    await until(() => other.race);
  });

  it('only its own pages and allowed origins may connect', async () => {
    const server = await serve({ allowOrigins: ['http://localhost:5173'] });
    const tryFrom = (origin, headers?) =>
      once(new WebSocket(socketUrl(server), { origin, headers }), 'open').then(() => 'open', String);
    expect(await tryFrom(server.url.slice(0, -1))).toBe('open');
    expect(await tryFrom('http://localhost:5173')).toBe('open');
    expect(await tryFrom('http://other.test')).toMatch(/403/);
    expect(await tryFrom('null')).toMatch(/403/);
    expect(await tryFrom('http://other.test', { Host: 'other.test' })).toMatch(/403/);
  });
});

it('serves each site under its path, and no file outside them', async () => {
  const root = mkdtempSync(join(tmpdir(), 'ghostline-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const site of ['home', 'demo', 'demo-private']) {
    mkdirSync(join(root, site));
    for (const file of ['index.html', 'app.js', '.hidden']) writeFileSync(join(root, site, file), site);
  }
  const sites = { '/': join(root, 'home'), '/demo/': join(root, 'demo'), '/unbuilt/': join(root, 'none') };
  const { port } = await serve({ sites });
  async function get(path, method = 'GET') {
    const [response] = await once(request({ host: '127.0.0.1', port, path, method }).end(), 'response');
    return { status: response.statusCode, body: await text(response), ...response.headers };
  }
  expect(await get('/')).toMatchObject({ status: 200, body: 'home' });
  expect(await get('/demo/?room=a')).toMatchObject({ status: 200, body: 'demo' });
  expect((await get('/demo/app.js'))['content-type']).toMatch(/javascript/);
  expect(await get('/demo?room=a')).toMatchObject({ status: 302, location: '/demo/?room=a' });
  expect((await get('/unbuilt/')).body).toMatch(/npm run build/);
  expect((await get('/', 'POST')).status).toBe(405);
  for (const path of ['/%', '/%00', '/nothing', '/.hidden', '/demo/../demo-private/', '/demo/%2e%2e%2fdemo-private/']) {
    expect([400, 404], path).toContain((await get(path)).status);
  }
});
