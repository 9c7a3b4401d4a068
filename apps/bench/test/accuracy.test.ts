import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { compareHeadings } from '../src/accuracy/heading.js';
import { chooseDrives, scoreDrive } from '../src/accuracy/laps.js';
import { reckon, tuneReckon, WITHOUT_COURSE } from '../src/accuracy/libraries.js';
import { compareMatches, longGapOf } from '../src/accuracy/matches.js';
import { MATCHES } from '../src/accuracy/protocol.js';
import { summarise, toCsv, toMarkdown } from '../src/accuracy/report.js';
import { loadGame } from '../src/match-folder.js';

/** Two laps of 20 s, at 20 m/s, turning by `turn` radians a second. */
function drive(turn) {
  const samples = Array.from({ length: 2401 }, (_, i) => {
    const angle = (turn * i) / 60;
    return {
      time: (i * 1000) / 60,
      position: { x: (20 * Math.sin(angle)) / turn, y: 0, z: (20 * (1 - Math.cos(angle))) / turn },
      velocity: { x: 20 * Math.cos(angle), y: 0, z: 20 * Math.sin(angle) },
    };
  });
  return { name: 'drive', track: 'track', samples, laps: 2 };
}

const laterLaps = (setup, turn) => scoreDrive(drive(turn), setup, 250).get('later laps');
const errorOf = (name, turn) =>
  laterLaps(WITHOUT_COURSE.find((each) => each.name.includes(name)).choose(), turn).meanError;

/** Six seconds of one entity, with a sample every `step` ms. */
function matchOf(stateAt, step = 25) {
  const samples = Array.from({ length: 6000 / step + 1 }, (_, i) => ({
    time: step * i,
    ...stateAt((step * i) / 1000),
  }));
  return { name: 'match', runs: [{ name: 'run', samples }] };
}

test.each(['straight step', 'arc step'])('Colyseus reckon with the %s is exact on a straight', (name) => {
  expect(errorOf(name, 1e-6)).toBeLessThan(0.001);
});

test('the arc step follows a bend that the straight step misses', () => {
  expect(errorOf('arc step', 0.5)).toBeLessThan(errorOf('straight step', 0.5) / 5);
});

test.each(['lerp', 'geckos'])('%s trails by the delay of the link and of its buffer, and no more', (name) => {
  const trail = (errorOf(name, 1e-6) / 20) * 1000;
  expect(trail).toBeGreaterThan(500);
  expect(trail).toBeLessThan(570);
});

test('each track gives one drive, with a course if it can', () => {
  const drives = [{ track: 'a' }, { track: 'a', course: {} }, { track: 'b' }, { track: 'b' }];
  expect(chooseDrives(drives).map((each) => drives.indexOf(each))).toEqual([1, 3]);
});

test("reckon's smoothing reaches the SDK, and trades error for smoothness", () => {
  const [raw, smoothed] = [0, 150].map((smoothMs) => laterLaps(reckon('straight', smoothMs), 0.5));
  expect(raw.meanError).toBeLessThan(0.9 * smoothed.meanError);
  expect(raw.roughness).toBeGreaterThan(2 * smoothed.roughness);
});

test.each([
  [{ 'arc 0': 1, 'arc 15': 2 }, 'arc step, smoothMs 0'],
  [{ 'parabola 0': 3, 'parabola 15': 2, 'parabola 50': 1 }, 'parabola step, smoothMs 50'],
  [{ 'straight 50': 2, 'straight 150': 1 }, 'straight step, smoothMs 150'],
  [{ 'straight 50': 2, 'straight 15': 1 }, 'straight step, smoothMs 15'],
])('tuning finds the least of the errors %j', (errors, best) => {
  expect(tuneReckon(({ name }) => errors[name.replace(' step, smoothMs', '')] ?? 9).name).toBe(best);
});

test('in a match, every predicting rival gets a velocity where none was recorded', () => {
  const { rows } = compareMatches({
    name: 'walk',
    matches: [matchOf((t) => ({ position: { x: 5 * t, y: 0, z: 0 } }))],
  });
  const rivals = rows.filter(({ name }) => /reckon|IEEE/.test(name));
  expect(rivals).toHaveLength(5);
  for (const { name, scores } of rivals) expect(scores[1].meanError, name).toBeLessThan(0.001);
});

test('tuned reckon takes the parabola for a falling body, and follows it', () => {
  const falling = matchOf((t) => ({ position: { x: t, y: -5 * t * t, z: 0 }, velocity: { x: 1, y: -10 * t, z: 0 } }));
  const tuned = compareMatches({ name: 'fall', matches: [falling] }).rows.find(({ chosen }) => chosen);
  expect(tuned.chosen[1]).toMatch(/^parabola/);
  expect(tuned.scores[1].meanError).toBeLessThan(0.001);
});

test('Colyseus lerp glides over unevenly spaced snapshots', () => {
  const match = matchOf((t) => ({ position: { x: Math.sin(t), y: 0, z: Math.cos(t) } }), 10);
  match.runs[0].samples = match.runs[0].samples.filter(({ time }) => [40, 50].includes(time % 100));
  const { rows } = compareMatches({ name: 'uneven', matches: [match] });
  expect(rows.find(({ name }) => name === 'Colyseus lerp').scores[0].roughness).toBeLessThan(3);
});

test("an interpolator's buffer covers the interval, or the gaps of a sparser recording", () => {
  expect([25, 120].map((step) => longGapOf(matchOf(() => ({}), step)))).toEqual([50, 120]);
});

test('on a steady turn, a held heading trails by its age, and constant spin is exact', () => {
  // 60° a second. Every other snapshot has the opposite quaternion, which is the same rotation.
  const turning = matchOf((t) => {
    const [angle, sign] = [(t * Math.PI) / 3, Math.round(20 * t) % 2 ? -1 : 1];
    return {
      position: { x: Math.sin(angle), y: 0, z: Math.cos(angle) },
      rotation: { x: 0, y: sign * Math.sin(angle / 2), z: 0, w: sign * Math.cos(angle / 2) },
    };
  }, 50);
  const [, held, spin] = compareHeadings('turn', [turning], MATCHES).map(({ scores }) => scores[0]);
  // A snapshot is drawn in the frames 67, 83 and 100 ms after it was sent.
  expect(held).toEqual({
    meanError: expect.closeTo(5, 1),
    fastestTurn: expect.closeTo(3),
    fastestRealTurn: expect.closeTo(1),
  });
  expect(spin).toMatchObject({ meanError: expect.closeTo(0), fastestTurn: expect.closeTo(1) });
});

test("a game's ball is a dataset of its own, and only the long lives of the first 150 s count", () => {
  const data = mkdtempSync(join(tmpdir(), 'ghostline-bench-'));
  onTestFinished(() => rmSync(data, { recursive: true }));
  const folder = join(data, 'matches', 'football', 'final');
  mkdirSync(folder, { recursive: true });
  for (const [name, from, seconds] of [
    ['a', 10, 200],
    ['b', 20, 9],
    ['c', 30, 4],
    ['d', 170, 9],
    ['e', 12, 9],
  ]) {
    const rows = Array.from({ length: 2 * seconds + 1 }, (_, i) => `${from + i / 2},${i},0`);
    writeFileSync(join(folder, `${name}.csv`), `t,x,y\n${rows.join('\n')}`);
  }
  writeFileSync(join(folder, 'entities.txt'), 'file,entity\r\na.csv,baller\r\ne.csv,ball\r\n');
  const spans = ({ name, matches }) => [
    name,
    ...matches[0].runs.map(({ samples }) => [samples[0].time, samples.at(-1).time]),
  ];
  expect(loadGame(data, 'football').map(spans)).toEqual([
    ['football players', [0, 149_500], [10_000, 19_000]],
    ['football ball', [0, 9000]],
  ]);
});

test('a lost case is marked and counted, and listed if the winner is smoother too', () => {
  const row = (name, ...scores) => ({
    name,
    scores: scores.map(([meanError, roughness]) => ({ meanError, roughness, stray: 7 })),
  });
  const rows = [
    row('Ghostline', [2, 2], [2, 2], [2, 2]),
    row('Ghostline, another way', [1, 1], [1, 1], [1, 1]),
    { ...row('Rival', [1, 5], [1, 1], [3, 5]), chosen: ['soft', 'soft', 'hard'] },
  ];
  const table = { title: 'karts', latencies: [50, 150, 250], rows };
  expect(toMarkdown(table)).toMatch(/another way +\| 1\.00 .*Rival +\| \*\*1\.00\*\* \/ 5\.00 \/ 7\.00 \|/s);
  expect(toMarkdown(table)).toContain('Rival: soft (at 50, 150 ms); hard (at 250 ms).');
  expect(toCsv([table])).toContain('karts,"Ghostline, another way",150,1.00,1.00,7.00,\n');
  expect(toCsv([table])).toContain('karts,Rival,250,3.00,5.00,7.00,hard\n');
  const [counts, list] = summarise([table]);
  expect(counts).toMatch(/Of 3 cases.*Ghostline in 2, is smoother in 1, and does both at once in 1/);
  expect(list.split('\n').slice(2)).toEqual([
    expect.stringMatching(/karts, 150 ms +\| 2\.00 \/ 2\.00 \/ 7\.00 +\| Rival/),
  ]);
});
