import { describe, expect, it } from 'vitest';
import {
  ballistic,
  createCourse,
  createRemotes,
  createRoutes,
  interpolation,
  spring,
  straightLine,
} from '../src/index.js';
import { lapping, line, STADIUM_POINTS } from './support/motions.js';
import { at, between, draw, errors, frameAt, listening, most, play, steps, stream } from './support/play.js';

const halfSpeed = {
  name: 'halfSpeed',
  createTracker({ history }) {
    return {
      observe() {},
      sample(time, { position, velocity }) {
        history.position(0, position);
        history.velocity(0, velocity);
        velocity.x /= 2;
        position.x += (velocity.x * (time - history.time(0))) / 1000;
      },
    };
  },
};

const linearFade = {
  name: 'linearFade',
  createBlend() {
    const target = { position: { x: 0, y: 0, z: 0 }, velocity: { x: 0, y: 0, z: 0 } };
    let [start, offset] = [0, 0];
    return {
      start({ time, from, to }) {
        to.sample(time, target);
        [start, offset] = [time, from.position.x - target.position.x];
      },
      apply(time, { position }) {
        position.x += offset * Math.max(0, 1 - (time - start) / 100);
      },
    };
  },
};

describe("a user's own parts", () => {
  const packets = [at(0, 0, 0, { velocity: [10, 0] }), at(100, 1, 100, { velocity: [10, 0] })];

  it.each([undefined, 0])('work together (latency: %s)', (latency) => {
    const shifted = packets.map(({ snapshot, arrivedAt }) => ({
      snapshot,
      arrivedAt: arrivedAt + (latency === 0 ? 5000 : 0),
    }));
    const from = shifted[0].arrivedAt;
    const frames = draw({ predictor: halfSpeed, convergence: linearFade, latency }, shifted, {
      from,
      to: from + 200,
      step: 50,
    });
    expect(frames.map(({ x }) => x)).toEqual([0, 0.25, 0.5, 1, 1.5]);
  });

  it('work with the built-in ones', () => {
    expect(draw({ predictor: halfSpeed }, packets, { to: 1500 }).at(-1).x).toBeCloseTo(8);
    expect(draw({ convergence: linearFade }, packets, { to: 300 }).at(-1).x).toBeCloseTo(3, 1);
    const smoothed = { predictor: interpolation({ delay: 100 }), convergence: spring() };
    expect(draw(smoothed, packets, { to: 2000 }).at(-1).x).toBe(1);
  });

  it('see what was sent, what was estimated, and what came late', () => {
    const seen = [];
    const note = ({ time, age, velocity, sent, teleport, late }) =>
      seen.push([time, age, velocity.x, sent.velocity, teleport, late]);
    const predictor = { name: 'spy', createTracker: () => ({ observe: note, observeLate: note, sample() {} }) };
    draw({ predictor }, [at(0, 0, 30, { velocity: [7, 0] }), at(200, 2, 240), at(100, 1, 250)], { to: 300 });
    expect(seen).toEqual([
      [0, 30, 7, true, true, false],
      [200, 40, 10, false, false, false],
      [100, 150, 10, false, false, true],
    ]);
  });

  it('are replaced by the last snapshot, with a warning, when they give NaN', () => {
    const sample = (_, { position }) => Object.assign(position, { x: Number.NaN });
    const { remotes, warnings } = listening({
      predictor: { name: 'broken', createTracker: () => ({ observe() {}, sample }) },
    });
    expect(play(remotes, packets, { to: 200 }).at(-1).x).toBe(1);
    expect(warnings).toEqual([expect.stringContaining('"broken"')]);
  });
});

describe('configure', () => {
  it("lays an entity's own options over the shared ones, until they are undefined or it is removed", () => {
    const remotes = createRemotes({ predictor: straightLine() });
    const models = () => ['a', 'b'].map((id) => remotes.diagnostics(id).model);
    remotes.configure('a', { predictor: false });
    for (const id of ['a', 'b']) remotes.receive(id, { position: [0, 0] }, 0);
    remotes.configure({ predictor: ballistic() });
    expect(models()).toEqual(['none', 'ballistic']);
    remotes.configure('a', { predictor: undefined });
    remotes.configure('b', { predictor: halfSpeed });
    expect(models()).toEqual(['ballistic', 'halfSpeed']);
    remotes.remove('b');
    remotes.receive('b', { position: [0, 0] }, 10);
    remotes.configure({ predictor: undefined });
    expect(models()).toEqual(['reckoning', 'reckoning']);
  });

  function switching(before, after) {
    const remotes = createRemotes(before);
    const each = (now) => now === 2000 && remotes.configure(after);
    return play(remotes, stream(line, { to: 6000, delay: 320 }), { to: 6000, each });
  }

  it('switches the predictor of a moving entity without a jump', () => {
    const frames = switching({ predictor: false }, { predictor: undefined });
    expect(frameAt(frames, 2010).x - frameAt(frames, 2000).x).toBeLessThan(1);
    expect(most(errors(between(frames, 4000), line))).toBeLessThan(0.05);
  });

  it('switches to interpolation, which then runs at its delay', () => {
    const frames = switching({}, { predictor: interpolation({ delay: 500 }) });
    expect(frames.at(-1).x).toBeCloseTo(55);
    expect(most(steps(between(frames, 2010)))).toBeLessThan(0.11);
  });

  it('switches smoothing off at once', () => {
    expect(frameAt(switching({ predictor: false }, { convergence: false }), 2010).x).toBe(16);
  });

  it('takes one entity off the shared course', () => {
    const remotes = createRemotes({ course: createCourse(STADIUM_POINTS, { closed: true, width: 10 }) });
    remotes.configure('a', { course: false });
    const packets = stream(lapping, { to: 8000, delay: 500 });
    expect(play(remotes, packets, { to: 8000, step: 100 })).toEqual(draw({}, packets, { to: 8000, step: 100 }));
    expect(remotes.debugLines(['course'])).toHaveLength(1);
  });

  it('changes nothing when it throws', () => {
    const remotes = createRemotes({ predictor: straightLine() });
    expect(() => remotes.configure({ predictor: false, horizon: -1 })).toThrow(/"horizon"/);
    expect(() => remotes.configure(undefined, { predictor: false })).toThrow(/id/);
    remotes.receive('undefined', { position: [0, 0] }, 0);
    expect(remotes.diagnostics('undefined').model).toBe('straightLine');
  });
});

describe('a bad option throws at creation, naming itself and what it takes', () => {
  it.each([
    [{ horizen: 5 }, /no option "horizen".*horizon/],
    [{ horizon: Number.NaN }, /"horizon".*ms.*NaN/],
    [{ predictor: straightLine }, /"predictor".*routeMemory\(\).*a function/],
    [{ predictor: spring() }, /"predictor"/],
    [{ convergence: true }, /"convergence".*false or/],
    [{ course: STADIUM_POINTS }, /"course".*createCourse/],
    [{ latency: '50' }, /"latency".*ms/],
    [{ heartbeat: 0 }, /"heartbeat".*above 0/],
    [{ up: [0, 0, 0] }, /"up".*not zero/],
    [{ up: [1e-155, 0, 0] }, /"up".*not zero/],
    [{ forward: [0, 2, 0] }, /"forward".*across "up"/],
    [{ wrap: { x: [100, 0] } }, /"wrap"/],
    [{ wrap: [] }, /"wrap"/],
    [{ routes: createRoutes().save() }, /"routes".*createRoutes/],
    [{ routes: { save() {} } }, /"routes".*createRoutes/],
    [null, /options of createRemotes/],
  ])('case %#', (options, message) => expect(() => createRemotes(options)).toThrow(message));

  it('in each factory', () => {
    expect(() => interpolation({ delay: -1 })).toThrow(/"delay" of interpolation/);
    expect(() => ballistic({ gravity: 9.8 })).toThrow(/"gravity" of ballistic/);
    expect(() => spring({ response: 0 })).toThrow(/"response" of spring/);
    expect(() => createRoutes({ capacity: 10 })).toThrow(/"capacity".*256/);
    expect(() => createRemotes().update()).toThrow(/draw time/);
  });

  it('but undefined is the same as absent', () => {
    const remotes = createRemotes({ course: undefined, wrap: { x: [0, 10], y: undefined } });
    remotes.receive('a', { position: [-1e-20, 12] }, 0);
    expect(remotes.pose('a').position).toEqual({ x: 0, y: 12, z: 0 });
  });
});
