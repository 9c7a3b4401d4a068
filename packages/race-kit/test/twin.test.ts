import { evaluate } from '@ghostline/twin/train';
import { describe, expect, it, vi } from 'vitest';
import { gapBetween } from '../src/math.js';
import { IDLE } from '../src/sim/controls.js';
import { createRaceModel } from '../src/twin/index.js';
import { positionError, recordRace } from '../src/twin/train.js';
import { createWorld } from './world.js';

/** A driver and a viewer, 12 s into a room. */
function start(twinSettings = {}, query = 'bots=0') {
  const world = createWorld(query, twinSettings);
  const [driver, viewer] = [world.join({ link: { roundTrip: 100 } }), world.join({ link: { roundTrip: 100 } })];
  const snapshots = [];
  viewer.client.on('snapshot', (_, snapshot) => snapshots.push(snapshot));
  world.run(12);
  const standing = (id = driver.client.car.id) => viewer.client.race.standings.find((car) => car.id === id);
  return { world, driver, viewer, snapshots, standing };
}

describe("the race's model", () => {
  const [race] = recordRace('orchard', 'ace', 1, 30);
  const meanError = (model) => {
    const [errors] = evaluate(model, [race], { outages: [120], distance: positionError, history: 60 });
    return errors.reduce((sum, error) => sum + error) / errors.length;
  };

  it('multiplexes what it demultiplexed into the same state', () => {
    const { demultiplex, multiplex } = createRaceModel();
    for (const state of race.states) expect(multiplex(demultiplex(state))).toEqual(state);
  });

  it('is the race itself, given the real controls', () => {
    expect(meanError({ ...createRaceModel([]), behaviour: { predict: ({ tick }) => race.states[tick - 1] } })).toBe(0);
  });

  it.each([[['behaviour']], [['behaviour', 'physics', 'rules']]])(
    'beats the last input with the shipped %j',
    (networks) => {
      expect(meanError(createRaceModel(networks))).toBeLessThan(meanError(createRaceModel([])) / 2);
    },
  );
});

describe('the twin in a room', () => {
  it('changes no bit of any car while no input is late', () => {
    const [on, off] = [true, false].map((twin) => {
      vi.useRealTimers();
      const { world, driver, snapshots } = start({ twin });
      world.run(5);
      return { snapshots, car: driver.client.car };
    });
    expect(on.snapshots.length).toBeGreaterThan(150);
    expect(on).toEqual(off);
  });

  it('drives only the silent car for the others, and hands it back smoothly and uncorrected', () => {
    const { world, driver, viewer, snapshots, standing } = start();
    const drawn = () => ({ ...viewer.remotes.pose(driver.client.car.id).position });
    driver.client.stall(2000);
    world.run(1.8);
    expect([standing().twin, standing(viewer.client.car.id).twin, snapshots.at(-1).data.twin]).toEqual([
      true,
      false,
      true,
    ]);
    expect(gapBetween(drawn(), driver.client.car.position)).toBeLessThan(8);
    let [last, longestStep] = [drawn(), 0];
    world.run(0.7, () => {
      longestStep = Math.max(longestStep, gapBetween(drawn(), last));
      last = drawn();
    });
    expect(standing().twin).toBe(false);
    // A car at top speed goes 0.8 m in a frame.
    expect(longestStep).toBeLessThan(1.2);
    expect(standing().lastOutage.duration).toBeGreaterThan(1700);
    expect(driver.worstCorrection).toBeLessThan(0.001);
  });

  it('becomes the truth after the wait, which shortens the correction', () => {
    const [on, off] = [true, false].map((twin) => {
      vi.useRealTimers();
      const { world, driver } = start({ twin });
      driver.client.stall(4000);
      world.run(6);
      return driver.worstCorrection;
    });
    expect(on).toBeGreaterThan(0.001);
    expect(on).toBeLessThan(off / 2);
  });

  it('stops after 5 s, and the car coasts to rest', () => {
    const { world, driver, snapshots, standing } = start();
    driver.offline = true;
    driver.socket.cut();
    world.run(4.8);
    expect(standing().twin).toBe(true);
    world.run(0.7);
    expect(standing().twin).toBe(false);
    world.run(8);
    expect(Math.hypot(snapshots.at(-1).velocity.x, snapshots.at(-1).velocity.z)).toBeLessThan(0.1);
  });

  it('shows no finish that is only predicted', () => {
    const { world, driver, standing } = start({}, 'bots=0&track=kart&laps=1');
    const { stations } = driver.client.race.track;
    world.runUntil(() => gapBetween(driver.client.car.position, stations.at(-10)) < 8);
    driver.client.stall(2800);
    world.run(2.6);
    expect(driver.client.car.finished).toBe(true);
    expect(standing()).toMatchObject({ twin: true, finishTime: null });
    world.run(1);
    expect(standing().finishTime).toBeCloseTo(driver.client.car.lastLap);
  });

  it('reports a player who did something else, and does not drive off with a parked car', () => {
    const events = [];
    const { world, driver, snapshots } = start({ onDivergence: (event) => events.push(event) });
    driver.client.stall(2000);
    driver.client.autopilot = false;
    driver.controls = { steer: 0, throttle: 0, brake: 1 };
    world.run(2.5);
    expect(events).toMatchObject([{ id: driver.client.car.id }]);
    driver.controls = IDLE;
    world.run(5);
    const parked = snapshots.at(-1).position;
    driver.client.stall(2000);
    world.run(1.8);
    expect(snapshots.at(-1)).toMatchObject({ position: parked, data: { twin: true } });
  });
});
