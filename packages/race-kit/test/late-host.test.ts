import { expect, it } from 'vitest';
import { createRoom, readJoinRequest, TICK_MS } from '../src/room/index.js';

function open(options = {}) {
  const clock = { now: 1 };
  const { settings } = readJoinRequest(new URLSearchParams('bots=0&seed=1&countdown=1')).value;
  const room = createRoom(settings, () => clock.now, options);
  function join(resume?) {
    const player = {};
    const send = (text) => Object.assign(player, { [JSON.parse(text).type]: JSON.parse(text) });
    const close = (_, reason) => Object.assign(player, { reason });
    return Object.assign(player, room.join({ send, close }, { name: '', resume }));
  }
  function wakeAt(tick, delay = 0) {
    clock.now = tick * TICK_MS + 1 + delay;
    room.advance(tick * TICK_MS + 1);
  }
  return { clock, join, wakeAt };
}

const PING = JSON.stringify({ type: 'ping', sent: 0 });

it('a host that slept drops nobody for silence, and still holds lost cars', () => {
  const { join, wakeAt } = open();
  const [quiet, lost] = [join(), join()];
  lost.closed(1006);
  wakeAt(3600);
  wakeAt(3606);
  expect([quiet.reason, quiet.state.tick]).toEqual([undefined, 3606]);
  expect(join(lost.welcome.token).welcome.id).toBe(lost.welcome.id);
});

it('what piled up while the host was not listening is no flood, but more than that is', () => {
  const { clock, join } = open();
  const player = join();
  clock.now = 60_000;
  for (let i = 0; i < 35 * 60; i++) player.message(PING);
  expect(player.reason).toBeUndefined();
  for (let i = 0; i < 100 * 60; i++) player.message(PING);
  expect(player.reason).toBe('Too many messages.');
});

it('a host that is slow over a tick shows a waiting car as it is, and its twin again once it is quick', () => {
  const { join, wakeAt } = open();
  const player = join();
  player.message(JSON.stringify({ type: 'inputs', from: 1, inputs: 'Vu'.repeat(120) }));
  wakeAt(120);
  wakeAt(150, 51);
  expect(player.state.cars[0]).toMatchObject({ tick: 120, twin: false });
  wakeAt(156, 49);
  expect(player.state.cars[0]).toMatchObject({ tick: 156, twin: true });
});

it('a host that is slow over a tick catches up by half a second at a time, and tells its players meanwhile', () => {
  const { join, wakeAt } = open();
  const player = join();
  const ticks = [51, 51, 0].map((delay, i) => {
    wakeAt(300 + 6 * i, delay);
    return player.state.tick;
  });
  expect(ticks).toEqual([30, 60, 312]);
});

it('a staggered room sends as often, on other ticks', () => {
  const { join, wakeAt } = open({ stagger: 8 });
  const player = join();
  const ticks = new Set();
  for (let tick = 1; tick <= 18; tick++) {
    wakeAt(tick);
    if (player.state) ticks.add(player.state.tick);
  }
  expect([...ticks]).toEqual([2, 8, 14]);
});
