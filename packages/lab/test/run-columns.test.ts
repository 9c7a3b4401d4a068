import { describe, expect, it } from 'vitest';
import { loadMatches, loadRuns, loadTrace } from '../src/index.js';
import { file, withNotes } from './scratch.js';

describe('times', () => {
  const timesOf = (cells) => {
    const [[run], notes] = withNotes(loadRuns, `time;x;y\n${cells.map((cell, i) => `${cell};${i};0`).join('\n')}`);
    return [run.samples[1].time, notes];
  };

  it.each([
    ['00:00:00', '00:00:01.25'],
    ['0 days 00:00:00', '0 days 00:00:01.250000'],
    ['0 days', '0 days 00:00:01.250000'],
    ['-1 days +23:59:59.750000', '0 days 00:00:01'],
    ['23:59:59', '1 day, 0:00:00.250000'],
    ['23:59:59', '1.00:00:00.2500000'],
    ['-00:00:00,25', '00:00:01,00'],
    ['59:59.5', '60:00.75'],
    ['11:59:59 AM', '12:00:00.25 PM'],
    ['PT59S', 'P0DT0H1M0.25S'],
    ['2026-03-01 00:59:59+0100', '2026/3/1 00:00:00.25 UTC'],
  ])('finds 1.25 s from %s to %s', (...cells) => expect(timesOf(cells)).toEqual([1250, '']));

  it.each([
    [['23:59:59', '00:00:00.25'], 1250, /midnight/],
    [['59:59.0', '00:00.2'], 1200, /new hour/],
    [['46095.5', '46095.50001'], expect.closeTo(864), /days, as a spreadsheet/],
    [['01:59', '02:00'], 1000, /minutes and seconds/],
    [['01/03/2026 23:59:59', '02/03/2026 00:00:00.25'], 1250, /without their dates/],
  ])('says what it takes %j for', (cells, ms, note) =>
    expect(timesOf(cells)).toEqual([ms, expect.stringMatching(note)]),
  );

  it.each([
    [['00:00:05', '00:00:04'], /line 3: time goes back/],
    [['00:00:01', '00:61:00'], /line 3: time is "00:61:00"/],
    [['00:00:01', '2'], /line 3: time is "2", unlike that on line 2/],
    [['00:00:01:12', '00:00:01:13'], /line 2: time is "00:00:01:12"/],
    [['01/03/2026 10:00:00', '02/03/2026 10:00:01'], /line 3: .*day or its month first/],
  ])('refuses %j', (cells, cause) => expect(() => timesOf(cells)).toThrow(cause));

  it("reads them in a trace, and on a match's one clock", () => {
    expect(loadTrace(file('time;ping\n10:00:00;40\n10:00:00,5;42\n')).times).toEqual([0, 500]);
    const life = (second) => `,t,x,y\n0,0 days 00:00:0${second},0,0\n1,0 days 00:00:0${second}.100000,1,0\n`;
    const folder = [1, 3].map((second) => file(life(second), `match/${second}.csv`))[0].replace(/.1\.csv$/, '');
    expect(loadMatches([folder])[0].runs.map(({ samples }) => samples[0].time)).toEqual([0, 2000]);
  });
});

describe('velocities', () => {
  /** A car at 40 m/s on a circle. `stated` makes the row's velocity from the true one. */
  const circle = (stated, id = 'a') =>
    Array.from({ length: 160 }, (_, i) => {
      const [sin, cos] = [Math.sin(i / 25), Math.cos(i / 25)];
      return `${id},${i / 10},${100 * sin},0,${100 * cos},${stated(40 * cos, -40 * sin)}\n`;
    }).join('');
  const load = (rows) => {
    const [runs, notes] = withNotes(loadRuns, `id,t,x,y,z,vx,vy,vz\n${rows}`);
    return [runs.map(({ samples }) => samples.some(({ velocity }) => velocity)), notes];
  };
  const inWorld = (x, z) => [x, 0, z];

  it.each([
    ["in the car's own axes", () => [0, 0, 40]],
    ['with y and z swapped', (x, z) => [x, z, 0]],
    ['of the other handedness', (x, z) => [x, 0, -z]],
    ['that are all 0', () => [0, 0, 0]],
  ])('leaves out those %s, for that entity alone', (_, stated) => {
    expect(load(circle(inWorld) + circle(stated, 'b'))).toEqual([
      [true, false],
      expect.stringMatching(/^left out the velocities of "b": .*world's axes[^\n]*$/),
    ]);
  });

  it('keeps those of a run whose positions are noisy', () => {
    let row = 0;
    const noisy = circle(inWorld).replace(/,0,(?=[^,]*(,[^,]*){3}\n)/g, () => `,${(-1) ** row++},`);
    expect([row, load(noisy)]).toEqual([160, [[true], '']]);
  });
});

it.each([
  ['t,x,y,z,vx,vy', '0,1,1', /left out the velocities: their axes/],
  ['t,x,y,qx,qy,qz', '0,0,0', /left out the rotations/],
  ['t,x,y,teleport', 'WAHR', /^took "WAHR" on line 2 for no teleport[^\n]*$/],
  ['t,x,y,yaw,,Speed (km/h)', '0,0,0', /did not use the columns "yaw", "Speed \(km\/h\)"$/],
])('says what it does not use of %s', (header, cells, note) => {
  expect(withNotes(loadRuns, `${header}\n0,0,0,${cells}\n0.1,1,0,${cells}\n`)[1]).toMatch(note);
});

it('names the unused columns of a match once', () => {
  const paths = ['a', 'b'].map((name) => file('t,x,y,gear\n0,0,0,1\n0.1,1,0,2\n', `${name}.csv`));
  const notes = [];
  loadMatches(paths, { onNote: (note) => notes.push(note) });
  expect(notes).toEqual([expect.stringMatching(/a\.csv: did not use the columns "gear"/)]);
});

describe('encodings', () => {
  const TEXT = 'Spa\nt;x;y;angle (°);id\n0;1\u00a0000,5;0;180;Zoë\n0,1;1\u00a0001,5;0;180;Zoë\n';

  it.each([
    ['UTF-8', Buffer.from(TEXT)],
    ['UTF-8 with a BOM', Buffer.from(`\ufeff${TEXT}`)],
    ['UTF-16, little-endian', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
    ['UTF-16, big-endian', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
    ['UTF-16 with no BOM', Buffer.from(TEXT, 'utf16le')],
    ['Windows-1252', Buffer.from(TEXT, 'latin1')],
  ])('reads %s whole', (_, bytes) => {
    const [{ name, samples }] = loadRuns(file(bytes));
    expect([name, samples[0].position.x, samples[0].rotation]).toEqual(['input.csv: Zoë', 1000.5, Math.PI]);
  });

  it.each(['utf8', 'latin1'])('reads %s whose first accent comes late', (encoding) => {
    const rows = Array.from({ length: 2000 }, (_, i) => `${i / 10},${i},0,${i < 1990 ? 'Anna' : 'Zoë'}\n`);
    expect(loadRuns(file(Buffer.from(`t,x,y,id\n${rows.join('')}`, encoding)))[1].name).toBe('input.csv: Zoë');
  });
});
