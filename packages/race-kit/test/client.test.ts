import { createRemotes, straightLine } from '@ghostline/core';
import { describe, expect, it, vi } from 'vitest';
import { createRaceClient, socketUrl } from '../src/index.js';
import { gapBetween } from '../src/math.js';
import { createWorld } from './world.js';

const standingOf = (viewer, id) => viewer.client.race.standings.find((car) => car.id === id);

describe("the player's own car", () => {
  it.each([0, 200, 1000, 3000])('is not corrected after a 2 s stall at a %i ms round trip', (roundTrip) => {
    const world = createWorld('bots=0');
    const player = world.join({ link: { roundTrip } });
    world.run(12);
    player.client.stall(2000);
    let slowest = Infinity;
    world.run(8, () => {
      slowest = Math.min(slowest, player.client.car.speed);
    });
    expect(slowest).toBeGreaterThan(15);
    expect(player.worstCorrection).toBeLessThan(0.001);
  });

  it('is corrected after a stall longer than the grace, and then agrees again', () => {
    const world = createWorld('bots=0');
    const player = world.join();
    world.run(10);
    player.client.stall(4500);
    world.run(6);
    expect(player.worstCorrection).toBeGreaterThan(1);
    player.worstCorrection = 0;
    world.run(5);
    expect(player.worstCorrection).toBe(0);
  });

  it('answers the controls in the same frame at a 3 s round trip', () => {
    const world = createWorld('bots=0');
    const player = world.join({ link: { roundTrip: 3000 }, autopilot: false });
    world.run(8);
    expect(player.client.car.speed).toBe(0);
    player.controls = { steer: 0, throttle: 1, brake: 0 };
    world.run(0.03);
    expect(player.client.car.speed).toBeGreaterThan(0);
  });

  it('finishes in the time that it predicted, over 3 s with jitter and 30% loss', () => {
    const world = createWorld('track=kart&laps=2&bots=1&countdown=8');
    const player = world.join({ link: { roundTrip: 3000, jitter: 300, loss: 0.3 } });
    world.runUntil(() => player.client.car?.finished);
    const predicted = player.client.car.lastLap;
    expect(standingOf(player, 'player-1').finishTime).toBeNull();
    world.runUntil(() => player.client.race.phase === 'results');
    expect(standingOf(player, 'player-1').lastLap).toBe(predicted);
    expect(player.worstCorrection).toBe(0);
  });
});

describe('the lead', () => {
  it('follows live changes of the link, with no jump in time and no correction', () => {
    const world = createWorld('bots=0&laps=9');
    const player = world.join();
    const { client } = player;
    world.run(6);
    let before = client.drawTime;
    for (const roundTrip of [3000, 100, 1000]) {
      client.setLink({ roundTrip });
      world.run(20, () => {
        expect(Math.abs(client.drawTime - before - 16)).toBeLessThan(3.3);
        before = client.drawTime;
      });
      expect(client.drawTime - Date.now() - roundTrip / 2).toBeGreaterThan(50);
      expect(client.drawTime - Date.now() - roundTrip / 2).toBeLessThan(150);
      expect(Math.abs(client.clock.now() - Date.now())).toBeLessThan(25);
    }
    expect(player.worstCorrection).toBe(0);
  });

  it('widens with jitter, and is not thrown by a stall', () => {
    const world = createWorld('bots=0');
    const steady = world.join({ link: { roundTrip: 600 } }).client;
    const jittery = world.join({ link: { roundTrip: 600, jitter: 200 } }).client;
    world.run(15);
    expect(jittery.stats.lead).toBeGreaterThan(steady.stats.lead + 50);
    const { lead } = steady.stats;
    steady.stall(2000);
    world.run(8, () => expect(Math.abs(steady.stats.lead - lead)).toBeLessThan(150));
  });
});

describe('other cars', () => {
  it('are announced in order, teleport to each new grid, and leave', () => {
    const world = createWorld('track=kart&laps=1&bots=1&countdown=2');
    const first = world.join();
    world.run(1);
    const second = world.join();
    world.runUntil(() => first.client.race.number === 2);
    second.client.close();
    world.run(1);
    expect(first.log.slice(0, 7)).toEqual([
      ...['status connected', 'track kart', 'join bot-1', 'teleport bot-1'],
      ...['join player-2', 'teleport player-2', 'track orchard'],
    ]);
    expect(first.log.slice(7).sort()).toEqual(['leave player-2', 'teleport bot-1', 'teleport player-2']);
    expect(first.client.race.phase).toBe('countdown');
    expect(first.client.car.speed).toBe(0);
    expect(first.worstCorrection).toBe(0);
  });

  it("are drawn where their own players see them, at the viewer's instant", () => {
    const world = createWorld('bots=0');
    const [one, two] = [world.join(), world.join()];
    world.run(8);
    world.run(10, () => {
      expect(Math.abs(one.client.drawTime - two.client.drawTime)).toBeLessThan(1);
      expect(gapBetween(one.remotes.pose('player-2').position, two.client.car.position)).toBeLessThan(2);
    });
  });

  it('have a true pose that is exact for a bot, and says its age for a player', () => {
    const world = createWorld('bots=1');
    const { client } = world.join({ link: { roundTrip: 3000 } });
    world.join();
    world.run(12);
    const foretold = { ...client.truePose('bot-1'), time: client.drawTime };
    expect(foretold.age).toBe(0);
    expect(client.truePose('player-2').age).toBeGreaterThan(1500);
    expect(client.truePose('nobody')).toBeUndefined();

    const misses = [];
    client.on('snapshot', (id, { time, position, velocity }) => {
      const ahead = (foretold.time - time) / 1000;
      const then = { x: position.x + velocity.x * ahead, z: position.z + velocity.z * ahead };
      if (id === 'bot-1' && Math.abs(ahead) <= 0.05) misses.push(gapBetween(then, foretold.position));
    });
    world.run(4);
    expect(misses[0]).toBeLessThan(0.1);
  });
});

describe('the error report', () => {
  it('scores a demo that draws straight-line reckoning the same as the shadow', () => {
    const world = createWorld('track=kart&bots=1');
    const { client } = world.join({ link: { roundTrip: 1000 } }, createRemotes({ predictor: straightLine() }));
    world.join();
    world.run(40);
    expect(client.errors.byLap.length).toBe(3);
    for (const lap of client.errors.byLap) {
      expect(lap.straightLine).toBeGreaterThan(3);
      expect(lap.drawn).toBeCloseTo(lap.straightLine, 1);
    }
    expect(client.errors.recent.length).toBeGreaterThan(110);
    expect(client.errors.recent.length).toBeLessThan(123);
  });

  it("scores a player's car against the truth of the drawn instant, which comes later", () => {
    const world = createWorld('bots=0');
    const [viewer, driver] = [world.join({ link: { roundTrip: 1000 } }), world.join({ link: { roundTrip: 1000 } })];
    // Both play the same instant, so the driver's own screen is the truth. Draw it 3 m off.
    viewer.remotes.pose = () => ({ position: { ...driver.client.car.position, x: driver.client.car.position.x + 3 } });
    world.players.reverse();
    world.run(20);
    const [lap] = viewer.client.errors.byLap;
    expect(lap.samples).toBeGreaterThan(800);
    expect(lap.drawn).toBeCloseTo(3, 1);
  });

  it('shows the default predictor well ahead of straight-line reckoning on later laps', () => {
    const world = createWorld('track=kart&laps=3');
    const { client } = world.join({ link: { roundTrip: 1000 } });
    world.runUntil(() => client.race?.phase === 'results');
    for (const lap of client.errors.byLap.slice(1)) expect(lap.drawn).toBeLessThan(lap.straightLine / 3);
    expect(client.errors.byLap.length).toBe(3);
    world.runUntil(() => client.race.number === 2);
    expect(client.errors.byLap).toEqual([]);
  });
});

describe('interruptions', () => {
  it('reports a lost connection, and is soon back in the same car with no correction', () => {
    const world = createWorld('bots=0');
    const [player, other] = [world.join(), world.join()];
    world.run(10);
    player.offline = true;
    player.socket.cut();
    world.run(1);
    expect([player.client.status, player.client.problem]).toEqual(['reconnecting', 'The connection was lost.']);
    expect(standingOf(other, 'player-1').connected).toBe(false);
    player.offline = false;
    world.run(3);
    expect([player.client.status, player.client.problem]).toEqual(['connected', undefined]);
    expect(standingOf(other, 'player-1').connected).toBe(true);
    expect([player.client.car.id, player.worstCorrection]).toEqual(['player-1', 0]);
  });

  it('notices a connection that died without a word', () => {
    const world = createWorld('bots=0');
    const player = world.join();
    world.run(2);
    player.socket.dead = true;
    world.run(8);
    expect(player.log.slice(-2)).toEqual(['status reconnecting', 'status connected']);
    expect(player.client.race.standings.map(({ id }) => id)).toEqual(['player-1']);
  });

  it('gets a new car after a long absence', () => {
    const world = createWorld('bots=1');
    const player = world.join();
    world.run(6);
    player.offline = true;
    player.socket.cut();
    world.run(25);
    player.offline = false;
    world.run(8);
    expect(player.client.car.id).toBe('player-2');
    expect(player.client.car.speed).toBeGreaterThan(10);
    expect(player.log.filter((line) => /^(join|leave)/.test(line))).toEqual([
      'join bot-1',
      'leave bot-1',
      'join bot-1',
    ]);
    expect(player.remotes.ids()).toEqual(['bot-1']);
  });

  it('coasts in a hidden tab, keeps its seat, and drives on afterwards', () => {
    const world = createWorld('bots=0');
    const player = world.join({ autopilot: false, link: { roundTrip: 300 } });
    player.controls = { steer: 0, throttle: 1, brake: 0 };
    world.run(6);
    player.hidden = true;
    world.run(60);
    expect(player.client.car.speed).toBe(0);
    player.hidden = false;
    world.run(1);
    expect(player.client.car.speed).toBeGreaterThan(8);
    expect(player.log).toEqual(['status connected', 'track orchard']);
    expect(player.worstCorrection).toBe(0);
  });

  it('drives on in the same car after the device has slept', () => {
    const world = createWorld('bots=0');
    const player = world.join();
    world.run(8);
    Object.assign(player, { hidden: true, offline: true }).socket.cut();
    world.run(14);
    Object.assign(player, { hidden: false, offline: false });
    world.run(8);
    player.worstCorrection = 0;
    world.run(3);
    expect(player.client.car.speed).toBeGreaterThan(15);
    expect([player.client.car.id, player.worstCorrection]).toEqual(['player-1', 0]);
  });

  it('is refused by a full room, and stops trying', () => {
    const world = createWorld('bots=8');
    const last = Array.from({ length: 5 }, () => world.join()).at(-1);
    world.run(2);
    expect(last.log).toEqual(['status refused']);
    expect(last.client.problem).toMatch(/room is full/);
  });

  it.each([
    ['{"type":"pong"}', /bad message \(sent/],
    ['{"type":"welcome","version":99,"id":"a","token":"b"}', /another version/],
  ])('stops with a reason when the server says %s', (data, reason) => {
    const world = createWorld();
    const player = world.join();
    world.run(1);
    player.socket.fire('message', { data });
    world.run(1);
    expect(player.client.status).toBe('refused');
    expect(player.client.problem).toMatch(reason);
    expect(vi.getTimerCount()).toBe(0);
  });
});

it('names bad options', () => {
  const { client } = createWorld().join();
  expect(() => client.setLink({ loss: 5 })).toThrow(/loss must be a number from 0 to 1/);
  expect(() => client.setLink({ latency: 5 })).toThrow(/no condition "latency"/);
  expect(() => client.stall(Number.NaN)).toThrow(/stall must last/);
  expect(() => createRaceClient({ url: 'localhost' })).toThrow(/ws:\/\//);
});

it("makes a socket's URL from a page's", () => {
  expect(socketUrl(new URL('https://localhost:8/three/?room=a'))).toBe('wss://localhost:8/socket?room=a');
});
