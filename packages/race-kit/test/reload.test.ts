import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { gapBetween } from '../src/math.js';
import { createWorld } from './world.js';

let tab: EventTarget;
beforeEach(() => {
  const items = new Map();
  tab = new EventTarget();
  vi.stubGlobal('addEventListener', tab.addEventListener.bind(tab));
  vi.stubGlobal('sessionStorage', {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  });
});
afterEach(() => vi.unstubAllGlobals());

function open(world, query = '') {
  const page = world.join({ url: `ws://localhost/socket?${query}`, resumeOnReload: true });
  world.runUntil(() => page.client.car);
  return page;
}

function unload({ client }) {
  tab.dispatchEvent(new Event('pagehide'));
  // Stops its timers, as the end of a page does.
  client.close();
}

it('gives a reloaded page its car where it was, and drives on', () => {
  const world = createWorld('bots=0&countdown=1');
  const before = open(world);
  world.run(6);
  const { id, position } = before.client.car;
  unload(before);
  world.run(0.3);
  const { client } = open(world, 'rtt=100');
  expect([client.car.id, client.race.standings.length]).toEqual([id, 1]);
  expect(gapBetween(client.car.position, position)).toBeLessThan(30);
  world.run(4);
  expect([client.car.speed > 15, client.race.standings[0].twin]).toEqual([true, false]);
});

it('gives a new car to a duplicated tab, and to a page that asks for another name', () => {
  const world = createWorld('bots=0');
  unload(open(world));
  expect(open(world, 'name=Other').client.car.id).toBe('player-2');
  expect([open(world).client.car.id, open(world).client.car.id]).toEqual(['player-1', 'player-3']);
});

it('takes the car back in a page that the Back button restores', () => {
  const world = createWorld('bots=0');
  const { client } = open(world);
  tab.dispatchEvent(new Event('pagehide'));
  expect(world.room.isAbandoned({})).toBe(true);
  world.run(1);
  expect([client.status, client.car.id, world.room.isAbandoned({})]).toEqual(['connected', 'player-1', false]);
});

it('joins anew where storage is forbidden', () => {
  vi.stubGlobal('sessionStorage', undefined);
  const world = createWorld('bots=0');
  unload(open(world));
  expect(open(world).client.car.id).toBe('player-2');
});
