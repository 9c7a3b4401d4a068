import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findDataFolder, loadRecordings } from '../src/data-folder.js';
import { fillPage, missesTarget, toText } from '../src/papers/report.js';

const failed = (isTarget) => ({
  claim: { source: 'Paper', statement: 'It is better.', isTarget },
  findings: [{ on: 'a|b', measurements: '2 m', holds: false }],
});

test("a paper's failing claim is published, and only our own target is a miss", () => {
  expect(toText(failed(false))).toContain('FAILS  a|b  2 m');
  expect([missesTarget(failed(false)), missesTarget(failed(true))]).toEqual([false, true]);
});

test('filling a page replaces its tables and keeps its prose', () => {
  const page = fillPage(
    'Before\n<!-- bench:papers -->stale<!-- /bench:papers -->\nAfter',
    [failed(false), failed(true)],
    'Footer',
  );
  expect(page).not.toContain('our target');
  expect(page).toMatch(/^Before\n.*\| a\\\|b \| 2 m {5}\| \*\*Fails\*\* \|.*\nAfter$/s);
  expect(page).not.toContain('stale');
  expect(() => fillPage('No markers', [], '')).toThrow(/needs the lines/);
});

test('a data folder loads from itself or its laps, less rescues, and its faults are named', () => {
  const folder = mkdtempSync(join(tmpdir(), 'ghostline-bench-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  expect(() => findDataFolder(folder)).toThrow(/index\.json/);
  mkdirSync(join(folder, 'laps'));
  const write = (name, text) => writeFileSync(join(folder, 'laps', name), text);
  write('index.json', JSON.stringify([0, 1].map((jumps) => ({ set: 'karts', file: 'laps/a.csv', laps: 2, jumps }))));
  write('a.csv', 't,x,y,z,vx,vy,vz\r\n0.5,1,2,3,4,5,6\r\n0.75,2,3,4,4,5,6\r\n');
  expect([findDataFolder(folder), findDataFolder(join(folder, 'laps'))]).toEqual([folder, folder]);
  // Times count from the run's first row.
  const samples = [
    { time: 0, position: { x: 1, y: 2, z: 3 }, velocity: { x: 4, y: 5, z: 6 } },
    { time: 250, position: { x: 2, y: 3, z: 4 }, velocity: { x: 4, y: 5, z: 6 } },
  ];
  expect(loadRecordings(folder)).toMatchObject([{ name: 'karts', drives: [{ samples }] }]);
  write('a.csv', 't,x,y,z,vx,vy,vz\n0,1,,3,4,5,6\n0.1,1,2,3,4,5,6\n0.2,1,2,3,4,5,6');
  expect(() => loadRecordings(folder)).toThrow(/a\.csv, line 2: y is missing/);
});
