import { expect, it } from 'vitest';
import { gapBetween } from '../src/math.js';
import { createWorld } from './world.js';

it('shows a player their own twin through an outage, and keeps its result from the next hiccup', () => {
  const world = createWorld('bots=0&countdown=1');
  const { client } = world.join({ link: { roundTrip: 100 } });
  const twin = () => client.ghostPose(client.car.id);
  world.run(6);
  expect(twin()).toBeUndefined();
  client.stall(2000);
  world.run(0.6);
  expect(gapBetween(twin().position, client.car.position)).toBeLessThan(2);
  world.run(2);
  expect(twin()).toBeUndefined();

  const outageAfterHiccup = () => {
    client.stall(500);
    world.run(1);
    return client.race.standings[0].lastOutage.duration;
  };
  expect(outageAfterHiccup()).toBeGreaterThan(1700);
  world.run(3);
  expect(outageAfterHiccup()).toBeLessThan(700);
});

it('keeps a near car’s ghost beside it, off by the real error, and lets a far player’s trail', () => {
  const world = createWorld('bots=1&countdown=1&contact=1');
  const [{ client, remotes }, far] = [world.join(), world.join({ link: { roundTrip: 2000 } })];
  const gapTo = (pose) => gapBetween(pose.position, client.drawn.get('bot-1'));
  world.run(6);
  expect(gapTo(client.truePose('bot-1'))).toBeGreaterThan(1);
  expect(gapTo(client.ghostPose('bot-1'))).toBeLessThan(0.3);
  expect(far.client.ghostPose(client.car.id).age).toBeGreaterThan(1000);
  remotes.configure({ delay: 300 });
  world.run(2);
  expect(gapTo(client.ghostPose('bot-1'))).toBeGreaterThan(5);
});

it('lists a player who joins during the results as waiting, until the next race', () => {
  const world = createWorld('track=kart&laps=2&bots=0&countdown=1');
  const winner = world.join();
  world.runUntil(() => winner.client.race?.phase === 'results');
  const { client } = world.join();
  const standings = () => client.race.standings.map(({ lap, waiting }) => [lap, waiting]);
  world.runUntil(() => client.race);
  expect(standings()).toEqual([
    [2, undefined],
    [1, true],
  ]);
  world.runUntil(() => client.race.number === 2);
  expect(standings().map(([, waiting]) => waiting)).toEqual([undefined, undefined]);
});

it('tells when the player’s car touched another', () => {
  const world = createWorld('bots=0&countdown=1&contact=1');
  const [, , behind] = [0, 1, 2].map(() => world.join({ autopilot: false }));
  world.run(3);
  expect(behind.client.car.bumpedAt).toBeUndefined();
  behind.controls = { steer: 0, throttle: 1, brake: 0 };
  world.run(1);
  expect(behind.client.drawTime - behind.client.car.bumpedAt).toBeLessThan(500);
});
