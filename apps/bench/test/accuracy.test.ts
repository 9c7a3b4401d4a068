import { expect, test } from 'vitest';
import { chooseDrives, scoreDrive } from '../src/accuracy/compare.js';
import { WITHOUT_COURSE } from '../src/accuracy/contenders.js';
import { summarise, toMarkdown } from '../src/accuracy/report.js';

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

function errorOf(name, turn) {
  const contender = WITHOUT_COURSE.find((each) => each.name.includes(name));
  return scoreDrive(drive(turn), contender, 250).get('later laps').meanError;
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

test('a lost cell is marked, counted and listed', () => {
  const row = (name, errors, roughness) => ({ name, scores: errors.map((meanError) => ({ meanError, roughness })) });
  const table = { title: 'karts', rows: [row('Ghostline', [2, 2, 2, 2], 1), row('Rival', [1, 3, 3, 3], 5)] };
  expect(toMarkdown(table)).toMatch(/Rival +\| \*\*1\.00\*\* \(5\.00\) \| 3\.00 \(5\.00\)/);
  const [counts, list] = summarise([table]);
  expect(counts).toMatch(/Of 4 cells.*Ghostline in 1, is smoother in 0/);
  expect(list).toMatch(/karts, 50 ms +\| 2\.00 \(1\.00\) +\| Rival/);
});
