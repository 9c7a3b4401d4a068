import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cutClips } from '../src/accuracy/streams/clips.js';
import { compareInterpolation, matchJudder } from '../src/accuracy/streams/interpolation.js';
import { RIVALS } from '../src/accuracy/streams/interpolators.js';
import { loadLinks, SIMULATED_LINKS } from '../src/accuracy/streams/links.js';
import { describeRival } from '../src/accuracy/streams/report.js';
import { scoreClip, strayOf } from '../src/accuracy/streams/scores.js';
import { draw, sendClips } from '../src/accuracy/streams/streams.js';
import { compareUntimed, nominalLine } from '../src/accuracy/streams/untimed.js';
import { onSimulatedClock } from '../src/peers/colyseus.js';

const [CLEAN, JITTERY] = SIMULATED_LINKS;
/** At 20 m/s, round a circle of that radius. */
const circling = (radius) => (time) => ({
  x: radius * Math.sin(time / 50 / radius),
  y: 0,
  z: radius * (1 - Math.cos(time / 50 / radius)),
});
function setOf(motion, count = 1) {
  const samples = Array.from({ length: 801 }, (_, i) => ({ time: 10 * i, position: motion(10 * i) }));
  return cutClips('circle', 100, Array(count).fill({ name: 'car', samples }));
}
const bend = setOf(circling(40));
const scoreOn = (set, link, create) => {
  const [stream] = sendClips(set, link.options);
  return onSimulatedClock(() => scoreClip(stream.clip, draw(stream, create(stream))));
};

test('the true motion, drawn 100 ms late, has that lag, a judder of 1 and no stray', () => {
  const [clip] = bend.clips;
  const drawn = clip.frames.map(({ time }) => circling(40)(time - 100));
  expect(scoreClip(clip, drawn)).toMatchObject({
    lag: expect.closeTo(100, 0),
    judder: expect.closeTo(1, 1),
    backward: 0,
  });
  expect(strayOf(clip, drawn)).toBeLessThan(0.1);
  expect(
    strayOf(
      clip,
      drawn.map((position) => ({ ...position, y: 0.2 })),
    ),
  ).toBeCloseTo(10, 0);
});

test.each(RIVALS)(
  '$name trails by the least latency and its buffer, and needs timestamps to be steady',
  ({ variants }) => {
    const [timed, untimed] = [true, false].map((isTimed) => {
      const { create } = variants(isTimed).findLast(({ settings }) => settings === '');
      return scoreOn(bend, { options: { latency: 80, jitter: 30 } }, (stream) => create(stream, 250));
    });
    expect(Math.abs(timed.lag - 300)).toBeLessThan(3);
    expect(untimed.judder).toBeGreaterThan(3 * timed.judder);
  },
);

test("Colyseus's smoothing and its grid reach the SDK", () => {
  const judderOf = (wanted) => {
    const { create } = RIVALS[1].variants(false).find(({ settings }) => settings === wanted);
    return scoreOn(bend, JITTERY, (stream) => create(stream, 300)).judder;
  };
  expect(judderOf(', smoothMs 50')).toBeLessThan(judderOf('') / 1.5);
  expect(judderOf(', tickInterval')).toBeLessThan(judderOf('') / 1.5);
});

test('the sweep finds the least lag that is smooth enough, or else the least judder', () => {
  const attempt = ({ cost, needs }, buffer) => ({ lag: cost + buffer, judder: 1 + Math.max(0, needs - buffer) });
  const variants = [
    { cost: 0, needs: 290 },
    { cost: 50, needs: 130 },
    { cost: 500, needs: 0 },
  ];
  const { variant, buffer } = matchJudder(1, [100, 200, 400], variants, attempt);
  expect([variant, Math.floor(buffer / 5)]).toEqual([variants[1], 26]);
  expect(matchJudder(1, [100, 200], [variants[0]], attempt)).toMatchObject({ buffer: 200, judder: 91 });
});

test('a rival that wins is marked, and one that is never as smooth is said to be so', () => {
  const rival = { lag: 90, judder: 1.5, stray: 2, buffer: 40, settings: ', smoothMs 12' };
  expect(describeRival(rival, { lag: 100, judder: 2 })).toBe('**90** / 2.0 (40 ms, smoothMs 12)');
  expect(describeRival(rival, { lag: 100, judder: 1 })).toBe('never: 1.50 at best');
});

test.each([true, false])(
  'on a bend over a clean link, no peer is as smooth with less lag (timestamps: %s)',
  (isTimed) => {
    const { ours, rivals } = compareInterpolation(bend, CLEAN, isTimed);
    expect(ours.lag).toBeLessThan(160);
    expect(rivals.filter(({ lag, judder }) => lag < ours.lag && judder <= ours.judder)).toEqual([]);
  },
);

test('the straight line is exact on a straight over a clean link', () => {
  expect(scoreOn(setOf(circling(1e7)), CLEAN, nominalLine).worstLag).toBeLessThan(0.01);
});

test('with no timestamps, prediction beats the line on a jittery link, and timestamps do better still', () => {
  const { untimed, line, timed, lost } = compareUntimed(bend, JITTERY);
  expect(untimed.lag).toBeLessThan(line.lag / 2);
  expect(timed.lag).toBeLessThan(untimed.lag);
  expect(lost).toEqual([]);
});

test('traces are found in any folder of links, and each clip meets its own stretch', () => {
  const data = mkdtempSync(join(tmpdir(), 'ghostline-bench-'));
  onTestFinished(() => rmSync(data, { recursive: true }));
  mkdirSync(join(data, 'links', 'phone'), { recursive: true });
  writeFileSync(join(data, 'links', 'phone', 'README'), 'Not a trace.');
  writeFileSync(join(data, 'links', 'phone', 'walk.csv'), 'sent_ms,rtt_ms\n0,40\n8050,240\n20000,240\n');
  const links = loadLinks(data);
  expect(links.map(({ name }) => name)).toEqual(['walk']);
  expect(sendClips(setOf(circling(40), 2), links[0].options).map(({ latency }) => Math.round(latency))).toEqual([
    20, 220,
  ]);
});
