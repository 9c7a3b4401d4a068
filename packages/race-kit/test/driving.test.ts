import { describe, expect, it } from 'vitest';
import { BOT_KINDS, dressTrack, getTrack, recordBotLaps, TRACK_IDS } from '../src/index.js';
import { bearing, beside, gapBetween, wrapAngle } from '../src/math.js';
import { forwardSpeed, sideSpeed, stepCar } from '../src/sim/car.js';
import { createRacer, stepRacer } from '../src/sim/racer.js';
import { RUN_OFF, stationAt } from '../src/track/track.js';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const pedals = (throttle, steer = 0, brake = 0) => ({ steer, throttle, brake });

describe('the car', () => {
  function drive(speed, controls, seconds, onGrass = false) {
    const car = { x: 0, z: 0, heading: 0, vx: 0, vz: speed, spin: 0, steer: 0 };
    for (let tick = 0; tick < seconds * 60; tick++) stepCar(car, controls, onGrass);
    return car;
  }

  it('faces +z, and turns right towards −x', () => {
    const car = drive(20, pedals(1, 1), 0.5);
    expect([car.z, car.x, car.heading].map(Math.sign)).toEqual([1, -1, -1]);
  });

  it('is far slower on grass', () => {
    expect(drive(0, pedals(1), 15).vz).toBeGreaterThan(45);
    expect(drive(45, pedals(1), 5, true).vz).toBeLessThan(15);
  });

  it('grips in a gentle turn, and slides at full lock without spinning', () => {
    expect(Math.abs(sideSpeed(drive(40, pedals(1, 0.3), 2)))).toBeLessThan(1.5);
    expect(Math.abs(sideSpeed(drive(40, pedals(1, 1), 2)))).toBeGreaterThan(4);
    const circling = drive(40, pedals(1, 1), 20);
    expect(Math.abs(sideSpeed(circling)) / forwardSpeed(circling)).toBeLessThan(0.3);
  });

  it('brakes, and then reverses', () => {
    expect(drive(30, pedals(0, 0, 1), 5).vz).toBe(-9);
  });
});

describe.each(TRACK_IDS)('the track %s', (id) => {
  const track = getTrack(id);
  const rules = { track, laps: 2, startTick: 0, endTick: null };

  it('crosses itself only if it is the bowtie', () => {
    const apart = (a, b) => Math.min(b.distance - a.distance, track.course.length - b.distance + a.distance) > 60;
    const crosses = track.stations.some((a) =>
      track.stations.some((b) => apart(a, b) && gapBetween(a, b) < track.width),
    );
    expect(crosses).toBe(id === 'bowtie');
  });

  it('has its grid on the road, and its scenery beyond the run-off', () => {
    const { grid, props, kerbs } = dressTrack(track);
    const gap = (point) => Math.min(...track.stations.map((station) => gapBetween(station, point)));
    for (const slot of grid) expect(gap(slot)).toBeLessThan(track.width / 2 - 2);
    for (const prop of props) expect(gap(prop) - prop.radius).toBeGreaterThanOrEqual(track.width / 2 + RUN_OFF);
    expect(new Set(props.map(({ kind }) => kind)).size).toBe(3);
    expect(kerbs.length).toBeGreaterThan(100);
    expect(dressTrack(track).props).toEqual(props);
  });

  it('is lapped by every bot, at its own pace and on its own line, never twice alike', () => {
    const runs = BOT_KINDS.map((bot) => recordBotLaps({ track: id, bot, laps: 12 }));
    for (const { lapTimes, frames } of runs) {
      const flying = lapTimes.slice(1);
      expect(mean(flying)).toBeGreaterThan(id === 'kart' ? 12_000 : 20_000);
      expect(mean(flying)).toBeLessThan(id === 'kart' ? 20_000 : 35_000);
      expect(Math.max(...flying) - Math.min(...flying)).toBeGreaterThan(150);
      expect(frames.filter(({ offTrack }) => offTrack).length / frames.length).toBeLessThan(0.03);
    }
    const [ace, cruiser, charger, rookie] = runs.map(({ lapTimes }) => mean(lapTimes));
    expect(Math.max(ace, charger)).toBeLessThan(Math.min(cruiser, rookie) - 1000);
    const [aceLine, cruiserLine] = runs.map(({ frames }) =>
      mean(frames.map((at) => gapBetween(at, stationAt(track, at.distance)))),
    );
    expect(aceLine).toBeGreaterThan(cruiserLine + 1);
  });

  it('can be lapped with keys alone, by a driver who is 150 ms slow and never brakes', () => {
    const racer = createRacer(rules, 0);
    const reactions = Array(9).fill(pedals(1));
    for (let tick = 1; tick < 90 * 60 && racer.finishTick === null; tick++) {
      const aim = stationAt(track, racer.distance + 10 + 0.6 * forwardSpeed(racer));
      const turn = wrapAngle(bearing(racer, aim) - racer.heading - 0.2 * racer.spin);
      reactions.push(
        pedals(Math.abs(turn) < 0.3 || forwardSpeed(racer) < 15 ? 1 : 0, Math.abs(turn) > 0.12 ? -Math.sign(turn) : 0),
      );
      stepRacer(racer, reactions.shift(), tick, rules);
    }
    expect(racer.lapsDone).toBe(2);
    // The hairpin at the end of the quarry's long straight is the one corner that needs the brakes.
    expect(racer.resets).toBeLessThanOrEqual(id === 'quarry' ? 2 : 0);
  });
});

describe('the rules', () => {
  const track = getTrack('quarry');
  const rules = { track, laps: 3, startTick: 0, endTick: null };

  /** Carries a car along the track, `left` metres from its centre line. */
  function carry(racer, distances, left = () => 0, given = rules) {
    for (const distance of distances) {
      if (racer.resets > 0) return;
      const station = stationAt(track, distance);
      stepRacer(Object.assign(racer, beside(station, left(station))), pedals(0), 100, given);
    }
  }
  const range = (from, to) => Array.from({ length: Math.abs(to - from) }, (_, i) => from + i * Math.sign(to - from));

  it('hold a car until the start', () => {
    const racer = createRacer(rules, 0);
    stepRacer(racer, pedals(1), 5, { ...rules, startTick: 5 });
    expect(racer).toEqual(createRacer(rules, 0));
  });

  it('count a whole lap, but not a car that goes to and fro over the line, or one after the end', () => {
    const racer = createRacer(rules, 0);
    carry(racer, [...range(-6, 30), ...range(30, -60), ...range(-60, 30)]);
    expect(racer.lapsDone).toBe(0);
    const tooLate = { ...racer };
    carry(racer, range(30, 880));
    carry(tooLate, range(30, 880), undefined, { ...rules, endTick: 99 });
    expect([racer.lapsDone, racer.lastLap, tooLate.lapsDone]).toEqual([1, 100, 0]);
  });

  it('put back a car that cuts a bend, but not one that runs as wide', () => {
    const [cutter, wide] = [createRacer(rules, 0), createRacer(rules, 0)];
    const inward = ({ curvature }) => (Math.abs(curvature) > 0.01 ? Math.sign(curvature) : 0);
    carry(cutter, range(-6, 190), (station) => 14 * inward(station));
    carry(wide, range(-6, 190), (station) => -14 * inward(station));
    expect([cutter.resets, wide.resets]).toEqual([1, 0]);
    expect(gapBetween(cutter, stationAt(track, cutter.distance))).toBe(0);
  });

  it('put back a car that leaves the run-off', () => {
    const racer = createRacer(rules, 0);
    for (let tick = 1; tick < 1200 && racer.resets === 0; tick++) stepRacer(racer, pedals(1), tick, rules);
    expect(racer).toMatchObject({ resets: 1, offTrack: false, vx: 0, vz: 0 });
  });
});

it('records the same laps for the same seed, and names bad options', () => {
  const times = (seed) => recordBotLaps({ track: 'kart', bot: 'rookie', seed }).lapTimes;
  expect(times(5)).toEqual(times(5));
  expect(times(5)).not.toEqual(times(6));
  expect(() => recordBotLaps({ track: 'moon', bot: 'ace' })).toThrow(/no track "moon"/);
  expect(() => recordBotLaps({ track: 'kart', bot: 'x' })).toThrow(/no bot "x"/);
  expect(() => recordBotLaps({ track: 'kart', bot: 'ace', laps: 0 })).toThrow(/laps must be/);
});
