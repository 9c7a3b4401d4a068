import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadMatches } from '../src/index.js';
import { file, fixture, folder } from './scratch.js';

const life = (from) => `t,x,y\n${from},0,0\n${from + 0.1},1,0\n${from + 0.2},2,0\n`;
const startsOf = ({ runs }) => runs.map(({ name, samples }) => [name, samples[0].time]);
const at = (name) => join(folder, name);

file(life(12.5), 'season/final/r10.csv');
file(life(10), 'season/final/r2.CSV');
file('time_ms;x;y\n11000;0;0\n11100;1;0\n', 'season/final/r3.csv');
file('file,entity,start,end\nr2.CSV,p1,10,10.2\n', 'season/final/entities.txt');
file('\0\0', 'season/final/._r10.csv');
file(life(500), 'season/heat/r1.csv');
file('Free to use.\n', 'season/LICENSE');

it("keeps the files of a folder on one clock, whatever each one's unit, and ignores its other files", () => {
  const notes = [];
  const matches = loadMatches([at('season/final')], { onNote: (note) => notes.push(note) });
  expect(matches.map(startsOf)).toEqual([
    [
      ['final/r2.CSV', 0],
      ['final/r3.csv', 1000],
      ['final/r10.csv', 2500],
    ],
  ]);
  expect(notes).toEqual([]);
});

it('makes a match of each file, with all of its entities', () => {
  const matches = loadMatches([fixture('recording-v1.csv'), at('season/final/r10.csv')]);
  expect(matches.map(({ name, runs }) => [name, runs.length, runs[0].samples[0].time])).toEqual([
    ['recording-v1.csv', 2, 0],
    ['r10.csv', 1, 0],
  ]);
});

it('finds each match in a folder of folders once, though it is named again or linked in a circle', () => {
  symlinkSync(at('season'), at('season/heat/all'), 'junction');
  expect(loadMatches([at('season'), at('season/heat/')]).map(({ name }) => name)).toEqual(['final', 'heat']);
});

it("leaves out, with a note, what holds no run in a folder or in a shell's *", () => {
  file(life(0), 'mixed/a.csv');
  file('player,kills,deaths\nZoë,3,4\n', 'mixed/scores.csv');
  file('t,x,y\n3,0,0\n', 'mixed/spawned.csv');
  const notes = [];
  const paths = [at('season/LICENSE'), at('mixed'), at('season/final/entities.txt')];
  expect(loadMatches(paths, { onNote: (note) => notes.push(note) }).map(startsOf)).toEqual([[['mixed/a.csv', 0]]]);
  expect(notes.map((note) => /^left out .*[/\\]([\w.]+)[:,] /.exec(note)[1])).toEqual([
    'LICENSE',
    'scores.csv',
    'spawned.csv',
    'entities.txt',
  ]);
});

it('names the cause for a damaged life, a named CSV with no run, and a folder with none', () => {
  file(life(0), 'damaged/a.csv');
  file('t,x,y\n0,0,0\n0.1,oops,0\n', 'damaged/b.csv');
  expect(() => loadMatches([at('damaged')])).toThrow(/b\.csv, line 3: x is "oops"/);
  const list = file('player,kills,deaths\nZoë,3,4\n', 'lists/scores.csv');
  expect(() => loadMatches([at('season'), list])).toThrow(/scores\.csv, line 1: .*lacks a needed column/);
  expect(() => loadMatches([at('lists')])).toThrow(/scores\.csv, line 1: .*lacks a needed column/);
  mkdirSync(at('empty'));
  expect(() => loadMatches([at('empty')])).toThrow(/empty: holds no \.csv/);
});
