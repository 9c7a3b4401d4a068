import { createRemotes, straightLine } from '@ghostline/core';
import { describe, expect, it } from 'vitest';
import { socketUrl } from '../src/index.js';
import { gapBetween } from '../src/math.js';
import { ContactStatus } from '../src/room/contact-status.js';
import { findOverlap } from '../src/sim/collision.js';
import { createWorld } from './world.js';

const FLAT_OUT = { steer: 0, throttle: 1, brake: 0 };
/** Much cheaper than the default predictor, and enough on a straight. */
const plainRemotes = () => createRemotes({ predictor: straightLine() });

/** Three players on the grid, just after the start. The third stands 8 m behind the first. */
function lineUp(query, roundTrip) {
  const world = createWorld(`bots=0&countdown=2&${query}`);
  const [parked, , driver] = [0, 0, roundTrip].map((roundTrip) =>
    world.join({ autopilot: false, link: { roundTrip } }, plainRemotes()),
  );
  world.run(3);
  const start = parked.client.car.position;
  return { world, parked, driver, pushed: () => gapBetween(start, parked.client.car.position) };
}

function drawnOverlap({ client, remotes }) {
  const rival = { ...client.drawn.get('player-1'), heading: remotes.pose('player-1').angle };
  return findOverlap({ ...client.car.position, heading: client.car.heading }, rival)?.depth ?? 0;
}

describe('driving into a parked car', () => {
  it('is felt before the server knows, is never drawn inside it, and moves it as predicted', () => {
    const { world, parked, driver, pushed } = lineUp('contact=1', 200);
    driver.controls = FLAT_OUT;
    let [fastest, deepest, feltFirst] = [0, 0, false];
    world.run(2, () => {
      fastest = Math.max(fastest, driver.client.car.speed);
      deepest = Math.max(deepest, drawnOverlap(driver));
      feltFirst ||= driver.client.car.speed < fastest - 4 && pushed() === 0;
    });
    expect(feltFirst).toBe(true);
    expect(deepest).toBeLessThan(0.25);
    expect(pushed()).toBeGreaterThan(4);
    expect(driver.worstCorrection).toBeLessThan(0.05);
    expect(parked.worstCorrection).toBeLessThan(1);

    driver.controls = { steer: 0, throttle: 0, brake: 1 };
    world.run(2);
    const { position } = driver.remotes.pose('player-1');
    expect(driver.client.applyBumps('player-1', position)).toBe(position);
  });

  it('is felt where the car is drawn', () => {
    const [onTime, early] = [0, 1].map((nearer) => {
      const { world, driver } = lineUp('contact=1', 0);
      const { client } = driver;
      const start = client.car.position;
      const { x, z } = client.drawn.get('player-1');
      const drawn = {
        x: x - nearer * Math.sin(client.car.heading),
        y: 0,
        z: z - nearer * Math.cos(client.car.heading),
      };
      driver.controls = FLAT_OUT;
      let fastest = 0;
      while (client.car.speed >= fastest) {
        fastest = client.car.speed;
        client.reportDrawn('player-1', drawn);
        world.run(0.01);
      }
      return gapBetween(start, client.car.position);
    });
    expect(onTime - early).toBeGreaterThan(0.7);
  });

  it.each([
    ['without the room option', '', 0, undefined],
    ['from too far away', 'contact=1', 400, 'latency'],
  ])('passes through %s', (_name, query, roundTrip, reason) => {
    const { world, parked, driver, pushed } = lineUp(query, roundTrip);
    driver.controls = FLAT_OUT;
    world.run(2);
    expect(driver.client.car.speed).toBeGreaterThan(20);
    expect([pushed(), driver.worstCorrection]).toEqual([0, 0]);
    expect(driver.client.car.seeThrough).toBe(reason);
    expect(parked.remotes.pose('player-3').data.seeThrough).toBe(reason);
  });

  it('passes through in a lag spike, and the server corrects the bump that was predicted', () => {
    const { world, parked, driver, pushed } = lineUp('contact=1', 0);
    driver.controls = FLAT_OUT;
    world.run(0.4);
    driver.client.stall(1000);
    world.run(1.5);
    expect(parked.remotes.pose('player-3').data.seeThrough).toBe('lateInputs');
    expect(pushed()).toBe(0);
    expect(driver.worstCorrection).toBeGreaterThan(1);
    driver.controls = { steer: 0, throttle: 0, brake: 1 };
    world.run(2);
    expect(driver.client.car.seeThrough).toBeUndefined();
  });
});

describe('a see-through car', () => {
  it('turns solid only once it is clear', () => {
    const { world, driver, pushed } = lineUp('contact=1', 300);
    driver.controls = { steer: 0, throttle: 0.5, brake: 0 };
    world.runUntil(() => drawnOverlap(driver) > 0.3);
    driver.controls = { steer: 0, throttle: 0, brake: 0 };
    driver.client.setLink({ roundTrip: 0 });
    world.run(4);
    expect([driver.client.car.seeThrough, pushed()]).toEqual(['joining', 0]);
    driver.controls = FLAT_OUT;
    world.run(1.5);
    expect(driver.client.car.seeThrough).toBeUndefined();
  });

  it("sees the bots' true positions, and waits for the race to catch up with them when it comes near", () => {
    const world = createWorld('bots=2&countdown=1&contact=1');
    const { client } = world.join({ link: { roundTrip: 400 } }, plainRemotes());
    world.run(3);
    expect(client.truePose('bot-1').age).toBe(0);
    client.setLink({ roundTrip: 0 });
    world.runUntil(() => client.car.seeThrough !== 'latency');
    world.run(3.5);
    expect(client.car.seeThrough).toBe('joining');
    world.runUntil(() => !client.car.seeThrough);
    expect(client.truePose('bot-1').age).toBeGreaterThan(0);
  });

  it('does not flicker at the limit of the round trip', () => {
    const status = new ContactStatus();
    const after = (roundTrip) => {
      status.reportRoundTrip(roundTrip);
      status.update(0, false, () => true);
      return status.seeThrough;
    };
    expect([250, 251, 221, 220].map(after)).toEqual([undefined, 'latency', 'latency', undefined]);
  });

  it('is what a car becomes that is often a little late, or is put back on the road', () => {
    const [late, putBack] = [new ContactStatus(), new ContactStatus()];
    for (const status of [late, putBack]) status.reportRoundTrip(0);
    for (let tick = 0; tick < 30; tick++) late.update(tick, tick % 3 === 0, () => true);
    expect(late.seeThrough).toBe('lateInputs');
    putBack.notePutBack(0);
    const at = (tick) => {
      putBack.update(tick, false, () => true);
      return putBack.seeThrough;
    };
    expect([119, 120].map(at)).toEqual(['joining', undefined]);
  });
});

it('keeps the bots going into the next race', () => {
  const world = createWorld('bots=1&track=kart&laps=1&countdown=1&contact=1');
  const { client } = world.join({ link: { roundTrip: 400 } }, plainRemotes());
  world.runUntil(() => client.race?.number === 2);
  world.run(0.5);
  const grid = client.drawn.get('bot-1');
  world.run(3);
  expect(gapBetween(grid, client.drawn.get('bot-1'))).toBeGreaterThan(20);
  expect(gapBetween(client.truePose('bot-1').position, client.drawn.get('bot-1'))).toBeLessThan(3);
});

it("lets a page's query override a demo's defaults", () => {
  const query = (search) =>
    new URL(socketUrl({ protocol: 'http:', host: 'localhost', search }, { contact: '1' })).search;
  expect(['', '?bots=2', '?contact=0'].map(query)).toEqual(['?contact=1', '?bots=2&contact=1', '?contact=0']);
});
