import { spawnSync } from 'node:child_process';
import { existsSync, linkSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createRemotes, loadStrategies } from '@ghostline/core';
import { parseHTML } from 'linkedom';
import { describe, expect, it } from 'vitest';
import { codeOf, convergencesFor, DELAYED, predictorsFor, withModel } from '../src/compare/candidates.js';
import { readRunFile } from '../src/files/runs.js';
import { createRecorder, loadCourse, loadRuns, measure, replay } from '../src/index.js';
import { samplesForStrategies } from '../src/learn.js';
import { file, fixture, folder } from './scratch.js';

const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));
const node = (...words) => spawnSync(process.execPath, words, { cwd: folder, encoding: 'utf8' });
const ghostline = (...words) => node(fromHere('../bin/ghostline.js'), ...words);
const read = (name) => readFileSync(join(folder, name), 'utf8');

symlinkSync(fromHere('../../../node_modules'), join(folder, 'node_modules'), 'junction');

/** Runs printed code in a game that sends no times, and tells how far behind it draws a car at 20 m/s. */
function paste(code, latency) {
  const game = `
for (let now = 0; now <= 6000; now += 20) {
  const sent = now - ${latency};
  if (sent >= 0 && sent % 100 === 0) remotes.receive('car', { position: [sent / 50, 0, 0] }, now);
  remotes.update(now);
}
console.log(120 - remotes.pose('car').position.x);`;
  const { stdout, stderr } = node(file(code + game, 'pasted.mjs'));
  return { behind: Number.parseFloat(stdout), stderr };
}

const NAME = '<img src=x onerror=alert(1)>';
const eight = (phase) => [40 * Math.sin(phase), 0, 20 * Math.sin(2 * phase)];
const recorder = createRecorder();
for (let time = 0; time <= 24_000; time += 50)
  recorder.record(NAME, { time, position: eight((2 * Math.PI * time) / 8000) });
const laps = file(recorder.toCsv(), 'laps.csv');
const flatEight = Array.from({ length: 100 }, (_, i) => eight((2 * Math.PI * i) / 100)).map(([x, , z]) => [x, z]);
file(flatEight.join('\n'), 'track.csv');

describe('compare', () => {
  it('ranks, with nothing but JSON on stdout, and writes a report in which names stay text', () => {
    const { status, stdout, stderr } = ghostline(
      'compare',
      laps,
      '--link',
      'GPRS',
      '--latency',
      '800',
      '--json',
      '--html',
      'r.html',
    );
    expect([status, stderr]).toEqual([0, expect.stringContaining('Comparing: 100%')]);
    const { ranking, link, code } = JSON.parse(stdout);
    expect(link).toMatchObject({ latency: 800, burstLength: 3 });
    const version1 = JSON.parse(readFileSync(fixture('comparison-v1.json'), 'utf8'));
    const fieldsOf = (json) => [json, json.runs[0], json.ranking[0]].map(Object.keys);
    expect(JSON.parse(stdout)).toMatchObject({ format: version1.format, version: 1 });
    expect(fieldsOf(JSON.parse(stdout))).toEqual(fieldsOf(version1).map((names) => expect.arrayContaining(names)));
    const scores = ranking.map(({ score }) => score);
    expect(scores).toEqual(scores.toSorted((a, b) => a - b));
    expect(ranking[0].meanError).toBeLessThan(
      ranking.find(({ predictor }) => predictor === 'straightLine()').meanError / 2,
    );
    expect(code).toContain(`predictor: ${ranking[0].predictor},`);
    expect(paste(code, 800)).toEqual({ behind: expect.closeTo(0, 0), stderr: '' });

    const { document } = parseHTML(read('r.html'));
    expect(document.querySelectorAll('svg[role=img]')).toHaveLength(3);
    expect(document.querySelectorAll('tbody tr')).toHaveLength(ranking.length);
    expect(document.querySelectorAll('img, script, link, [src], [href]')).toHaveLength(0);
    expect(document.body.textContent).toContain(NAME);
    expect(read('r.html')).not.toContain('NaN');
  });

  it('replays a folder as one match, and reports stray in the table, the JSON and the report', () => {
    const life = (from) => {
      const rows = Array.from({ length: 100 }, (_, i) => [from + i / 20, i, Math.abs(9 * Math.sin(i / 6))]);
      return `t,x,y\n${rows.join('\n')}`;
    };
    file(life(0), 'duel/r1.csv');
    file(life(3), 'duel/r2.csv');
    file('t,x,y\n4,0,0\n4.1,1,0\n', 'duel/r3.csv');
    file('file,entity\nr1.csv,p1\n', 'duel/entities.txt');
    const table = ghostline('compare', 'duel', '--html', 'duel.html');
    expect(table.stdout).toMatch(/^2 runs, 10 s in all, in 1 match.* Stray .*up: \[0, 0, 1\]/s);
    expect(table.stderr).toMatch(/took z for up.*left out "duel\/r3.csv": too short/s);
    expect(read('duel.html')).toContain('<th>Stray</th>');

    const { runs, ranking, code } = JSON.parse(ghostline('compare', 'duel', '--up', '-y', '--json').stdout);
    expect(runs.map(({ name, match }) => [name, match])).toEqual([1, 2].map((n) => [`duel/r${n}.csv`, 'duel']));
    expect(code).toContain('up: [0, -1, 0]');
    const [present, delayed] = [0, 'auto'].map((ms) =>
      ranking.find(
        ({ predictor, convergence, delay }) => predictor === 'routeMemory()' && !convergence && delay === ms,
      ),
    );
    expect(delayed.stray).toBeLessThan(present.stray / 2);
    const strayOf = (name) => ranking.find(({ predictor }) => predictor === name).stray;
    expect(strayOf('interpolation()')).toBeLessThan(strayOf('straightLine()') / 5);
  });

  it('uses bot laps when given no file', () => {
    expect(ghostline('compare').stdout).toMatch(/^Bot laps: 2 runs.*razor\(\).*createRemotes\(\{/s);
  });

  it('lays a flat course under the runs, and replays a trace', () => {
    const trace = file('sent_ms,rtt_ms\n0,400\n100,400\n', 'trace.csv');
    const { stdout, stderr } = ghostline('compare', laps, '--course', 'track.csv', '--closed', '--link', trace);
    expect(stdout).toContain('ghostline course FILE --closed --plane xz -o course.json');
    expect(stdout).toContain('latency: 200,');
    expect(stderr).toContain('laid on x-z');
    expect(stdout).toMatch(/over the trace trace.csv.*razor\(\)/s);
  });

  it('prints code that compiles, whichever candidate wins', () => {
    const convergences = [undefined, ...convergencesFor(100)];
    const modules = predictorsFor(loadCourse(fixture('course-v1.json')))
      .flatMap((predictor) => convergences.map((convergence) => ({ predictor, convergence })))
      .concat(DELAYED, { predictor: withModel("Zoë's\n.json", ''), convergence: undefined })
      .map((candidate, i) =>
        file(codeOf(candidate, 80, i % 2 ? [0, 0, 1] : undefined, i % 3 ? undefined : []), `${i}.mts`),
      );
    const flags = ['--noEmit', '--strict', '--noUnusedLocals', '--skipLibCheck', '--module', 'nodenext'];
    expect(node('node_modules/typescript/bin/tsc', ...flags, ...modules)).toMatchObject({ stdout: '', status: 0 });
  });
});

describe('learn', () => {
  it('makes routes that warm the first lap', () => {
    expect(ghostline('learn', laps, '-o', 'routes.json').status).toBe(0);
    const { routes } = createRemotes();
    routes.load(read('routes.json'));
    const errorWith = (options) =>
      measure(replay(loadRuns(laps)[0], options, { link: { latency: 1000 } }), { from: 3000, to: 8000 }).meanError;
    expect(errorWith({ routes })).toBeLessThan(errorWith({}) / 3);
  });

  it('learns a long run in batches, with progress, on a heap that its samples would not fit in as objects', () => {
    const rows = Array.from(
      { length: 70_000 },
      (_, i) => `${i / 10},${eight(i / 20).map((value) => value.toFixed(2))}`,
    );
    const long = file(`t,x,y,z\n${rows.join('\n')}\n`, 'endurance.csv');
    const words = [fromHere('../bin/ghostline.js'), 'learn', long, '--json', '-o', 'endurance.json'];
    const { stdout, stderr } = node('--max-old-space-size=32', ...words);
    expect(stderr).toMatch(/Reading: 71%.*Learning: 0%.*Learning: 100%/s);
    const { trails } = JSON.parse(read('endurance.json'));
    expect(JSON.parse(stdout)).toEqual({ runs: 1, trails: 4, samples: trails.flat().length });
    expect(trails.flat().length).toBeGreaterThan(69_900);
  });

  it('prints the up axis of a 2D game', () => {
    const flat = file(recorder.toCsv().replace(/\bx,y,z\b/, 'x,z,y'), 'flat.csv');
    expect(ghostline('learn', flat, '-o', 'flat.json').stdout).toContain('createRemotes({ up: [0, 0, 1] })');
  });

  it('thins long runs for strategies, and then cuts them short', () => {
    const { runs } = readRunFile(laps, {});
    const cutTo = (most) => {
      const notes = [];
      const [samples] = samplesForStrategies(runs, most, (note) => notes.push(note));
      return [samples.length, samples.at(-1).time, notes.join()];
    };
    expect(cutTo(481)).toEqual([481, 24_000, '']);
    expect(cutTo(480)).toEqual([241, 24_000, expect.stringMatching(/each 100 ms$/)]);
    expect(cutTo(120)).toEqual([121, 12_000, expect.stringContaining('first 50%')]);
  });

  it('makes strategies', () => {
    const { stdout } = ghostline('learn', laps, '--strategies', '--json', '-o', 'strategies.json');
    const { hash, list } = loadStrategies(read('strategies.json'));
    expect(JSON.parse(stdout)).toMatchObject({ hash, strategies: list.length });
    expect(list[0]).toMatchObject({ closed: true, duration: expect.closeTo(8000, -2) });
  });
});

it('reports a course, and writes it on the plane asked for', () => {
  const { stdout } = ghostline(
    'course',
    fixture('map.tmx'),
    '--closed',
    '--plane',
    'xz',
    '--json',
    '-o',
    'course.json',
  );
  expect(JSON.parse(stdout)).toEqual({ length: expect.closeTo(120), closed: true, points: 3, widths: false });
  expect(JSON.parse(read('course.json')).points[0]).toEqual({ x: 110, y: 0, z: 220 });
});

describe('a course on the ground', () => {
  const gps = (coordinates) => file(JSON.stringify({ type: 'LineString', coordinates }), 'gps.json');
  // It climbs by more than it goes north.
  const HILL = [
    [0, 0, 0],
    [0.01, 0.0002, 200],
  ];
  const lay = (path, ...flags) => {
    const { stderr } = ghostline('course', path, ...flags, '-o', 'laid.json');
    return [JSON.parse(read('laid.json')).points[1], stderr];
  };
  const top = (z) => ({ x: expect.closeTo(1113, 0), y: 200, z: expect.closeTo(z, 0) });

  it('has its altitude on y however steep it is, and north on +z with a note', () => {
    expect(lay(gps(HILL), '--plane', 'xz')).toEqual([top(22), expect.stringMatching(/mirrors.*--north -z/)]);
  });

  it.each([
    [['--plane', 'xz', '--north', '-z'], -22],
    [['--north', '-z'], -22],
    [['--north', 'z'], 22],
  ])('has north where %j puts it', (flags, z) => {
    expect(lay(gps(HILL), ...flags)).toEqual([top(z), expect.not.stringContaining('note')]);
  });

  it('is left alone, with a note, if it is there already', () => {
    const path = file('[[0,0,0],[30,0,10],[60,0,40]]', 'ground.json');
    expect(lay(path, '--plane', 'xz')).toEqual([
      { x: 30, y: 0, z: 10 },
      expect.stringMatching(/x-z.*--plane did nothing/),
    ]);
    expect(lay(path, '--north', '-z')[1]).toContain('--north did nothing');
  });

  it('gets the note on north from compare too', () => {
    const path = gps(flatEight.map(([x, z]) => [x / 111_319, z / 110_574]));
    expect(ghostline('compare', laps, '--course', path).stderr).toMatch(/mirrors.*--north -z/);
  });
});

it('never overwrites an input, under any name', () => {
  linkSync(laps, join(folder, 'alias.csv'));
  for (const words of [
    ['learn', laps, '-o', 'alias.csv'],
    ['compare', laps, '--html', './laps.csv'],
    ['compare', '.', '--html', 'laps.csv'],
    ['compare', '--model', laps, '--html', laps],
    ['course', laps, '-o', laps],
  ]) {
    expect(ghostline(...words)).toMatchObject({ status: 1, stderr: expect.stringContaining('is also an input') });
  }
  expect(read('laps.csv')).toBe(recorder.toCsv());
});

it.each([
  [['compare', 'missing.csv'], /missing.csv: no such file/],
  [['compare', '--link', '5g'], /neither a file nor a preset \(lan, /],
  [['compare', '--latency', 'slow'], /--latency.*a number from 0/],
  [['compare', '--html', 'nowhere/r.html'], /nowhere\/r.html: no such file or folder/],
  [['compare', 'laps.csv', '--skip', '60'], /lower --skip/],
  [['compare', 'laps.csv', '--course', fixture('map.tmx')], /from this course/],
  [['compare', file('time_ms,x,y\n0,0,0\n100,1,0\n14400001,9,0\n', 'long.csv')], /lasts over 4 hours/],
  [
    [
      'compare',
      file(
        `time_ms,x,y,id\n${[...'abcd'].map((id) => `0,0,0,${id}\n9,1,0,${id}\n12e6,9,0,${id}\n`).join('')}`,
        'many.csv',
      ),
      '--time-unit',
      'ms',
    ],
    /add up to over 12 hours/,
  ],
  [['compare', 'laps.csv', '--model', 'missing.json'], /missing.json: no such file/],
  [['compare', 'laps.csv', '--model', fixture('course-v1.json')], /^error: .*course-v1.json: .*model/],
  [['compare', '--up', 'north'], /--up.*choices are x, -x/],
  [['learn', fixture('recording-v1.csv'), '-o', 'none.json'], /too short/],
  [['learn', 'laps.csv'], /--output/],
  [['compair'], /Did you mean compare/],
])('fails on %j with a one-line cause', (words, cause) => {
  const { status, stdout, stderr } = ghostline(...words);
  expect([status, stdout, existsSync(join(folder, 'none.json'))]).toEqual([1, '', false]);
  expect(stderr.split('\n').filter((line) => !/^(note:|\w+: \d+%|$)/.test(line))).toEqual([
    expect.stringMatching(cause),
  ]);
});
