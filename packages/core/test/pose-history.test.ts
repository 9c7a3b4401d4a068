import { describe, expect, it } from 'vitest';
import { createPoseHistory, createRemotes, interpolation, viewTime } from '../src/index.js';

/** An entity at x = time / 10, recorded every 50 ms. */
function walked(until, options = {}) {
  const history = createPoseHistory(options);
  for (let time = 0; time <= until; time += 50) history.record(1, { time, position: [time / 10, 0], data: time });
  return history;
}

describe('a pose history', () => {
  it('interpolates the position, and steps the data', () => {
    expect(walked(200).at('1', 120)).toMatchObject({ time: 120, position: { x: 12, y: 0, z: 0 }, data: 100 });
  });

  it('turns the short way across the seam', () => {
    const history = createPoseHistory({ up: [0, 0, 1] });
    history.record(1, { time: 0, position: [0, 0], rotation: (350 * Math.PI) / 180 });
    history.record(1, { time: 100, position: [0, 0], rotation: (30 * Math.PI) / 180 });
    const { z, w } = history.at(1, 50).rotation;
    expect((2 * Math.atan(z / w) * 180) / Math.PI).toBeCloseTo(10);
  });

  it('goes back no further than its duration or its capacity, and never forward', () => {
    expect(walked(2000, { duration: 220 }).at(1, 0)).toMatchObject({ time: 1780, position: { x: 178 } });
    expect(walked(2000, { capacity: 3 }).at(1, 0)).toMatchObject({ time: 1900, position: { x: 190 } });
    expect(walked(2000).at(1, 9000)).toMatchObject({ time: 2000, position: { x: 200 } });
  });

  it('puts nothing between the ends of a teleport', () => {
    const history = walked(100);
    history.record(1, { time: 200, position: [500, 0], teleport: true });
    expect([199, 200].map((time) => history.at(1, time).position.x)).toEqual([10, 500]);
  });

  it('rewinds only those that had appeared and have not gone', () => {
    const history = walked(200);
    history.record('late', { time: 150, position: [7, 0] });
    expect([...history.rewind(149).keys()]).toEqual(['1']);
    history.remove(1);
    expect([...history.rewind(180)]).toMatchObject([['late', { position: { x: 7 } }]]);
    history.clear();
    history.record(2, { time: -9000, position: [1, 0] });
    expect([...history.rewind(-9000)]).toMatchObject([['2', { time: -9000 }]]);
  });

  it('copies what it keeps, ignores an old pose, and names bad input', () => {
    const history = createPoseHistory();
    const position = { x: 1, y: 2 };
    history.record(1, { time: 10, position });
    position.x = 99;
    expect(history.record(1, { time: 10, position })).toBe(false);
    expect(() => history.record(1, { time: 20, position: [Number.NaN, 0] })).toThrow("a pose's position");
    expect(() => history.at(1, Number.NaN)).toThrow('the time to rewind to');
    expect(() => createPoseHistory({ capacity: 1 })).toThrow('capacity');
    expect(history.at(1, 20).position.x).toBe(1);
  });
});

describe('what a client saw', () => {
  it('believes a claim only near the estimate', () => {
    const view = { arrivedAt: 1000, roundTrip: 200, delay: 100 };
    const times = [undefined, 'soon', 850, 0, 5000].map((claimed) => viewTime({ ...view, claimed }));
    expect(times).toEqual([800, 800, 850, 700, 900]);
  });

  it('is where an interpolating client drew a weaving target', () => {
    const history = createPoseHistory();
    const remotes = createRemotes({ predictor: interpolation({ delay: 150 }) });
    const poseAt = (time) => ({ time, position: [time / 100, Math.sin(time / 300), 0] });
    for (let now = 0; now <= 3000; now += 10) {
      if (now >= 80 && (now - 80) % 50 === 0) remotes.receive('target', poseAt(now - 80), now);
      remotes.update(now);
    }
    for (let time = 0; time <= 3080; time += 20) history.record('target', poseAt(time));
    const drawn = remotes.pose('target').position;
    const miss = (time) => {
      const { x, y } = history.at('target', time).position;
      return Math.hypot(x - drawn.x, y - drawn.y);
    };
    expect(miss(viewTime({ arrivedAt: 3080, roundTrip: 160, delay: 150 }))).toBeLessThan(0.02);
    expect(miss(3080)).toBeGreaterThan(2);
  });
});

describe('the limits of a pose history', () => {
  it('lets others rewind when one entity records a wild time', () => {
    const history = walked(1000);
    history.record(2, { time: 1e6, position: [0, 0] });
    expect(history.at(1, 800).position.x).toBe(80);
  });

  it('crosses the edge of a wrapping world, not its middle', () => {
    const history = createPoseHistory({ wrap: { x: [0, 800] } });
    history.record(1, { time: 0, position: [799, 0] });
    history.record(1, { time: 100, position: [1, 0] });
    expect([25, 50, 75].map((time) => history.at(1, time).position.x)).toEqual([799.5, 0, 0.5]);
  });

  it('keeps the whole of a long duration at 60 Hz', () => {
    const history = createPoseHistory({ duration: 5000 });
    for (let tick = 0; tick <= 600; tick++) history.record(1, { time: (tick * 1000) / 60, position: [tick, 0] });
    expect(history.at(1, 5000).position.x).toBeCloseTo(300);
  });
});

describe('a life in a pose history', () => {
  /** A shot lives from 3,000 to 3,500 ms, beside an entity that goes on until `now`. */
  function withShot(now, duration = 2000) {
    const history = createPoseHistory({ duration });
    for (let time = 0; time <= now; time += 50) {
      history.record(1, { time, position: [0, 0] });
      if (time >= 3000 && time < 3500) history.record('shot', { time, position: [time - 3000, 0] });
      if (time === 3500) history.despawn('shot', time);
    }
    return history;
  }

  it('is there while it lasted, and not before or after', () => {
    const history = withShot(4500);
    expect([2900, 3250, 3490, 3500, 4500].map((time) => history.rewind(time).get('shot')?.position.x)).toEqual([
      undefined,
      250,
      450,
      undefined,
      undefined,
    ]);
  });

  it('is forgotten once no rewind can reach it, and not for a wild time', () => {
    expect(withShot(4500, 500).at('shot', 3250)).toBeUndefined();
    const history = withShot(4500);
    history.record(1, { time: 1e6, position: [0, 0] });
    expect(history.at('shot', 3250).position.x).toBe(250);
  });

  it('is apart from the next life of the same id', () => {
    const history = withShot(4000);
    history.record('shot', { time: 4000, position: [9000, 0] });
    expect([3470, 3700, 4000].map((time) => history.at('shot', time)?.position.x)).toEqual([450, undefined, 9000]);
  });
});
