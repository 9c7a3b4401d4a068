import { expect, it } from 'vitest';
import { PERFECT } from '../.vitepress/live/network.js';
import { moverOf, SCENES } from '../.vitepress/live/scenes/index.js';
import { scoresOf } from '../.vitepress/live/scores.js';
import { Simulation } from '../.vitepress/live/simulation.js';
import { manualPages } from './pages.js';

/** The scores of a scene's first `count` ghosts as a reader first sees them, each with its frames. */
function watch(name, { knob = SCENES[name].knob?.value, count = undefined, ...network } = {}) {
  const scene = SCENES[name];
  const simulation = new Simulation(moverOf(scene), true);
  simulation.follow(scene.ghosts(knob).slice(0, count), { ...PERFECT, ...scene.network, ...network });
  return scoresOf(simulation).map((score, i) => ({ ...score, frames: simulation.ghosts[i].frames }));
}

/** Each score is over `factor` times the one before. */
function expectRising(key, scores, factor = 1) {
  for (let i = 1; i < scores.length; i++) expect(scores[i][key], key).toBeGreaterThan(factor * scores[i - 1][key]);
}

const leastErrorOf = ({ frames }) =>
  Math.min(...frames.map(({ drawn, truth }) => Math.hypot(drawn.x - truth.x, drawn.z - truth.z)));
const depthOf = ({ frames }) => Math.max(...frames.map(({ drawn }) => -drawn.y));

function sendsLessForMoreError([sparing, steady]) {
  expectRising('packetsPerSecond', [sparing, steady], 4);
  expectRising('meanError', [steady, sparing]);
}

function agreesUntilLate([driver, rival, without], name) {
  expect(rival).toMatchObject({ gap: 0, late: 0 });
  expect(driver.meanError).toBeGreaterThan(5);
  expect(without.gap).toBeGreaterThan(3);
  const [, sometimes] = watch(name, { knob: 130, count: 2 });
  expect(sometimes.late).toBeGreaterThan(0.1);
  expect(sometimes.gap).toBeGreaterThan(0.1);
  const [alone, never] = watch(name, { knob: SCENES[name].knob.min, count: 2 });
  expect(never).toMatchObject({ late: 1, frames: [] });
  expect(alone.late).toBe(0);
}

/** What each scene's `lookFor` and its page say, in numbers. */
const CLAIMS = {
  car([ours, lerp, straight]) {
    expectRising('meanError', [ours, straight, lerp], 2);
    // A lerp whose buffer ran dry would stutter, and be no fair rival.
    expect(lerp.roughness).toBeLessThan(1.1);
    expect(watch('car', { loss: 2, count: 2 })[1].roughness).toBeLessThan(1.1);
    const [held, , wide] = watch('car', { latency: 1000 });
    expect(held.offCourse).toBeLessThan(0.05);
    expect(wide.offCourse).toBeGreaterThan(0.1);
  },
  character([ours, lerp, straight, delayed]) {
    expectRising('meanError', [ours, straight, lerp]);
    expect(ours.meanError).toBeLessThan(delayed.meanError);
    expectRising('roughness', [lerp, delayed, ours]);
    expect(depthOf(straight)).toBeGreaterThan(1);
    expect(depthOf(ours)).toBeLessThan(0.3);
  },
  'route-memory'([ours, straight]) {
    expect(ours.offCourse).toBe(0);
    expect(straight.offCourse).toBeGreaterThan(0.8);
  },
  'dead-reckoning'([, ours], name) {
    expect(ours.offCourse).toBe(0);
    const [first, ...others] = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((knob) => watch(name, { knob, count: 1 })[0]);
    expect(first.offCourse).toBe(0);
    for (const { label, offCourse } of others) expect(offCourse, label).toBeGreaterThan(0.05);
  },
  razor([razor, straight]) {
    expect(razor.offCourse).toBe(0);
    expect(straight.offCourse).toBeGreaterThan(0.8);
  },
  'ideal-line': (scores) => expectRising('meanError', scores, 1.3),
  interpolation([fixed, adaptive]) {
    expectRising('meanError', [adaptive, fixed]);
    for (const { frames, meanError } of [fixed, adaptive]) {
      const offPath = ({ drawn }) =>
        Math.min(...frames.map(({ truth }) => Math.hypot(truth.x - drawn.x, truth.z - drawn.z)));
      expect(Math.max(...frames.slice(60).map(offPath))).toBeLessThan(0.5);
      expect(meanError).toBeGreaterThan(5);
    }
  },
  adaptive([adaptive, spring, raw]) {
    expectRising('meanError', [raw, adaptive, spring]);
    expectRising('roughness', [spring, adaptive, raw]);
  },
  spring([spring, raw]) {
    expectRising('jolt', [spring, raw], 30);
    expectRising('meanError', [raw, spring]);
  },
  exponential([exponential, lerp, raw]) {
    expect(leastErrorOf(exponential)).toBeLessThan(0.5);
    expect(leastErrorOf(lerp)).toBeGreaterThan(1);
    expectRising('jolt', [exponential, raw], 3);
  },
  linear: (scores) => expectRising('jolt', scores, 10),
  'cubic-spline': (scores) => expectRising('jolt', scores, 3),
  'velocity-blending': ([blending, spline, raw]) => expectRising('jolt', [spline, blending, raw], 2),
  sigmoid([short, papers, raw]) {
    expectRising('meanError', [short, papers], 2);
    for (const sigmoid of [short, papers]) expectRising('jolt', [sigmoid, raw], 30);
  },
  'send-rules': sendsLessForMoreError,
  'error-threshold': sendsLessForMoreError,
  periodic: sendsLessForMoreError,
  'error-integral'([integral, threshold]) {
    expectRising('meanError', [integral, threshold], 1.3);
    expectRising('packetsPerSecond', [threshold, integral]);
  },
  'hybrid-strategy': (scores) => expectRising('packetsPerSecond', scores, 2),
  codec([codec, json]) {
    expectRising('bytesPerSecond', [codec, json], 5);
    expect(codec.meanError).toBeCloseTo(json.meanError, 1);
    expectRising('roughness', [codec, ...watch('codec', { knob: 1, count: 1 })], 2);
  },
  'delta-causality': agreesUntilLate,
  'bucket-sync': agreesUntilLate,
};

it.each(Object.keys(SCENES))('%s shows what it says to look for', (name) => CLAIMS[name](watch(name), name));

it.each(Object.entries(SCENES).filter(([, { knob }]) => knob))('%s answers to its slider', (name, { knob }) => {
  const [[low], [high]] = [knob.min, knob.max].map((value) => watch(name, { knob: value, count: 1 }));
  expect(low.meanError + high.meanError).toBeLessThan(Number.POSITIVE_INFINITY);
  expect(low.meanError).not.toBe(high.meanError);
});

it('has the scenes that the pages ask for, and no others', () => {
  const asked = manualPages.flatMap(({ text }) =>
    [...text.matchAll(/<LiveDemo scene="(.*?)"/g)].map(([, name]) => name),
  );
  expect(new Set(asked)).toEqual(new Set(Object.keys(SCENES)));
});
