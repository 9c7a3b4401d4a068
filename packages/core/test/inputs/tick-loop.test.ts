import { describe, expect, it } from 'vitest';
import { createInputCodec, createLocalPlayer, createTickLoop } from '../../src/index.js';
import { seeded } from '../support/motions.js';
import { play } from './game.js';

/** Ticks of 10 ms, and an uplink of 50 ms. */
function start(options = {}) {
  const codec = createInputCodec({ move: { min: 0, max: 1, steps: 4 } });
  const player = createLocalPlayer({
    state: 0,
    tickLength: 10,
    step: (x, { move }) => x + move,
    locate: (x) => ({ position: [x, 0] }),
  });
  const [packets, pings] = [[], []];
  const loop = createTickLoop({
    codec,
    readInput: () => ({ move: 0.3 }),
    sendInputs: (packet) => packets.push(codec.decode(packet).map(({ tick }) => tick)),
    sendPing: (sentAt) => pings.push(sentAt),
    ...options,
  });
  return { player, loop, packets, pings, sync: () => loop.receivePong(0, 50, 100) };
}

describe('the tick loop', () => {
  it('only pings until a good pong has come', () => {
    const { player, loop, packets, pings } = start();
    loop.receivePong(0, Number.NaN, 100);
    expect([0, 249, 250].map((now) => loop.update(now, player))).toEqual([0, 0, 0]);
    expect({ pings, packets, tick: player.tick }).toEqual({ pings: [0, 250], packets: [], tick: 0 });
  });

  it('leads by the uplink and the margin, and predicts with rounded inputs', () => {
    const { player, loop, sync } = start({ margin: 45 });
    sync();
    expect(loop.update(100, player)).toBe(195);
    expect([loop.lead, player.tick, player.state]).toEqual([95, 20, 20 * 0.25]);
  });

  it('sends what is unacknowledged, once in each interval', () => {
    const { player, loop, packets, sync } = start({ margin: 0 });
    sync();
    loop.acknowledge(13);
    loop.update(100, player);
    loop.update(129, player);
    loop.acknowledge(14);
    loop.acknowledge(Number.NaN);
    loop.update(130, player);
    expect(packets).toEqual([
      [14, 15],
      [15, 16, 17, 18],
    ]);
  });

  it('spreads a catch-up over frames, and leaves a long one to the server', () => {
    const { player, loop, sync } = start();
    sync();
    loop.update(5000, player);
    expect(player.tick).toBe(60);
    loop.update(60_000, player);
    expect(player.tick).toBe(60);
  });

  it('runs at most 20% fast to reach a longer lead', () => {
    const { loop, sync } = start();
    sync();
    for (let i = 1; i <= 8; i++) loop.receivePong(i, i + 50, 100 + i);
    const before = loop.update(3000);
    for (let i = 0; i < 8; i++) loop.receivePong(1000 + i, 2000 + i, 3000 + i);
    expect(loop.update(3100) - before).toBeCloseTo(120);
  });

  it('names a bad option', () => {
    expect(() => start({ margin: -1 })).toThrow(/"margin" of createTickLoop/);
    expect(() => start({ sendPing: undefined })).toThrow(/"sendPing" of createTickLoop must be a function/);
  });
});

describe('a client and a server', () => {
  it('agree exactly through jitter and loss', () => {
    expect(play({ jitter: 40, loss: 0.02 })).toMatchObject({ missing: 0, correction: 0 });
  });

  it('follow a change of latency', () => {
    expect(play({ delay: (time) => (time < 4000 ? 50 : 300) }).lead).toBeCloseTo(385, -1);
    expect(play({ delay: (time) => (time < 4000 ? 300 : 50) }).lead).toBeCloseTo(135, -1);
  });

  it('lose nothing in an outage if the server waits, and fill it if not', () => {
    const isDown = (time) => time > 5000 && time < 6000;
    expect(play({ isDown, maxWait: 120 })).toMatchObject({ missing: 0, correction: 0 });
    expect(play({ isDown }).missing).toBeGreaterThan(50);
  });

  it('send under 2 kB/s at a 300 ms round trip, even if every field is noise', () => {
    const random = seeded(2);
    const axis = () => 2 * random() - 1;
    const noise = () => ({ steer: axis(), throttle: axis(), boost: axis() > 0, fire: axis() > 0 });
    const bytes = [{}, { readInput: noise }, { acknowledges: false }, { readInput: noise, acknowledges: false }].map(
      (run) => play(run).bytesPerSecond,
    );
    expect(Math.max(...bytes)).toBeLessThan(2000);
    expect(bytes[0]).toBeLessThan(0.9 * bytes[2]);
  });
});

it('soon gives up the lead that a slow first pong gave it', () => {
  const codec = createInputCodec({ fire: 'boolean' });
  const loop = createTickLoop({ codec, readInput: () => codec.neutral, sendInputs() {}, sendPing() {} });
  loop.receivePong(0, 3000, 3025);
  for (let now = 3050; now < 7000; now += 50) {
    loop.update(now);
    if (now % 250 === 0) loop.receivePong(now - 50, now - 25, now);
  }
  expect(loop.update(7000) - 7000).toBeLessThan(900);
});
