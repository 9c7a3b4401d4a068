import { describe, expect, it } from 'vitest';
import { findClearance } from '../src/bots/avoidance.js';
import { getTrack } from '../src/index.js';
import { beside } from '../src/math.js';
import { Race } from '../src/room/race.js';
import { collide, findOverlap } from '../src/sim/collision.js';

const car = (fields) => ({ x: 0, z: 0, heading: 0, vx: 0, vz: 0, spin: 0, steer: 0, ...fields });

describe('a collision', () => {
  it('needs the cars within 4.4 m nose to tail, or 2 m side by side', () => {
    const places = [{ z: 4.39 }, { z: 4.41 }, { x: 1.99, z: 1 }, { x: 2.01, z: 1 }];
    expect(places.map((place) => collide(car(), car(place)))).toEqual([true, false, true, false]);
  });

  it('keeps momentum, and parts the cars at 0.3 of their closing speed', () => {
    const [behind, ahead] = [car({ vz: 10 }), car({ z: 4.2 })];
    collide(behind, ahead);
    expect([behind.vz, ahead.vz, ahead.z - behind.z, ahead.spin]).toEqual(
      [3.5, 6.5, 4.4, 0].map((n) => expect.closeTo(n)),
    );
  });

  it('turns a car to its right when its tail is pushed to its left', () => {
    const struck = car();
    collide(struck, car({ x: -3.1, z: -1, heading: Math.PI / 2, vx: 10 }));
    expect(struck.vx).toBeGreaterThan(4);
    expect(struck.spin).toBeLessThan(-1);
  });

  it('eases apart two cars on one spot', () => {
    const [a, b] = [car(), car()];
    collide(a, b);
    expect([a, b]).toEqual([car({ x: -0.25 }), car({ x: 0.25 })]);
  });
});

describe('bots', () => {
  it('race in a pack with hardly a touch, and still pass each other', () => {
    const race = new Race({ track: 'kart', laps: 9, bots: 8, countdown: 1, seed: 1, contact: true }, 0);
    let [touches, deepest] = [0, 0];
    while (race.tick < 1800) {
      race.step();
      for (const [i, a] of race.entrants.entries()) {
        for (const b of race.entrants.slice(0, i)) {
          const depth = findOverlap(a.racer, b.racer)?.depth ?? 0;
          touches += Math.sign(depth);
          deepest = Math.max(deepest, depth);
        }
      }
    }
    expect(touches).toBeLessThan(20);
    expect(deepest).toBeLessThan(0.3);
    const order = race.entrants.map(({ name }) => name);
    expect(order.indexOf('Ace II')).toBeLessThan(order.indexOf('Rookie'));
  });

  it('give way at a crossing to the car that gets there first', () => {
    const track = getTrack('bowtie');
    const station = track.stations[0];
    const moving = ({ x, z, heading }) =>
      car({ x, z, heading, vx: 20 * Math.sin(heading), vz: 20 * Math.cos(heading) });
    const crossing = { x: station.x + 20 * Math.sin(station.heading), z: station.z + 20 * Math.cos(station.heading) };
    const limitWith = (distance) => {
      const other = {
        ...beside({ ...crossing, heading: station.heading }, -distance),
        heading: station.heading + Math.PI / 2,
      };
      return findClearance({ ...moving(station), distance: 0 }, [moving(other)], track).speedLimit;
    };
    expect([limitWith(17), limitWith(23)]).toEqual([4, Infinity]);
  });
});
