import { truncateSync } from 'node:fs';
import { expect, it } from 'vitest';
import { loadRuns } from '../src/index.js';
import { file, folder } from './scratch.js';

const CLEAN = 't,x,y\n0,1.5,-2\n0.1,2.25,-2\n0.2,1003.5,-2.5\n';
const SAMPLES = [
  { time: 0, position: { x: 1.5, y: -2, z: 0 } },
  { time: 100, position: { x: 2.25, y: -2, z: 0 } },
  { time: 200, position: { x: 1003.5, y: -2.5, z: 0 } },
];
const read = (content, options) =>
  loadRuns(file(content), options)[0].samples.map(({ time, position }) => ({ time, position }));
const european = CLEAN.replaceAll(',', ';').replaceAll('.', ',');

it.each([
  ['clean', CLEAN],
  ['tabs', CLEAN.replaceAll(',', '\t')],
  ['aligned spaces', CLEAN.replaceAll(',', '   ')],
  ['semicolons and decimal commas', european],
  ['grouped thousands', european.replace('1003', '1.003')],
  ['quoted decimal commas', european.replace(/[^;\n]+/g, '"$&"').replaceAll(';', ',')],
  ['a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['quoted cells and CRLF', CLEAN.replace(/[^,\n]+/g, '"$&"').replaceAll('\n', '\r\n')],
  ['spaces and CRLF', CLEAN.replaceAll(',', ' ').replaceAll('\n', ' \r\n')],
  ['CR alone', CLEAN.replaceAll('\n', '\r')],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  [
    'titles, comments and blank rows',
    `Lap 3, 2024, 7\n\n# a "quote\n${CLEAN.replace('\n0.1', '\n,,\n// pit\n0.1')}End\n`,
  ],
  ['a header in a comment', `# ${CLEAN}`],
  ['a repeated header', CLEAN.replace('\n0.2', '\nt,x,y\n0.2')],
  ['other names, case and order', 'Pos Y [m],Note,TIME,pos_x\n-2,a,0,1.5\n-2,"b,\nc",0.1,2.25\n−2.5,,0.2,1.0035e3\n'],
  ['ms since 1970', 't,x,y\n1700000000000,1.5,-2\n1700000000100,2.25,-2\n1700000000200,1003.5,-2.5\n'],
  ['ISO 8601 times', CLEAN.replace(/^0/gm, '2026-03-01T23:59:50')],
  ['a numbered car', CLEAN.replace(/^0/gm, '#7,0').replace('t,', 'car,t,')],
  ['a row of no units', CLEAN.replace('\n', '\n-,-,-\n')],
  ['a row of units', CLEAN.replace('\n', '\ns,m,m\n')],
])('reads %s alike', (_, content) => expect(read(content)).toEqual(SAMPLES));

it.each([
  ['t,x,y\n0,0,0\n1,5,0\n2,9,0', /input.csv, line 2: .*--time-unit/, { timeUnit: 's' }, [1000, 5]],
  ['time_ms;x;y\n0;0;0\n50;1,250;0', /input.csv, line 3: "1,250".*--decimal/, { decimal: 'comma' }, [50, 1.25]],
  ['0,0,0\n3,0.5,4', /input.csv, line 1: no header.*--columns/, { columns: ['y', 't', 'x'] }, [500, 4]],
  [
    'a,b,c,d\n0,0,0,0\n9,0.5,4,3',
    /input.csv, line 1: the header.*--columns/,
    { columns: ['-', 't', 'x', 'y'] },
    [500, 4],
  ],
])('asks about %j, and takes the answer', (content, message, options, expected) => {
  expect(() => read(content)).toThrow(message);
  const { time, position } = read(content, options)[1];
  expect([time, position.x]).toEqual(expected);
});

it('tells the unit of time from velocities', () => {
  expect(read('t,x,y,vx,vy\n0,0,0,5,0\n1,5,0,5,0')[1].time).toBe(1000);
  expect(read('t,x,y,vx,vy\n0,0,0,5000,0\n1,5,0,5000,0')[1].time).toBe(1);
});

it.each([
  ['', /is empty/],
  ['PK\x03\x04\0\0', /not a text file/],
  ['t,x,y\n', /no entity with two rows/],
  [`${CLEAN}0.3,NaN,0`, /line 5: x is "NaN", not a number/],
  [`${CLEAN}#REF!,1,1`, /line 5: time is "#REF!"/],
  [`${CLEAN}0.3,1`, /line 5: y is missing/],
  [`${CLEAN}0,3,1,5,2`, /line 5: has 5 cells for 3 columns/],
  [`${CLEAN}0.1,1,1`, /line 5: time goes back/],
  [`${CLEAN}"0.3,1,1\n0.4,1,1`, /line 5: a quote is never closed/],
  ['t,x,y,X\n0,1,2,3', /line 1: two columns are called "x"/],
])('refuses %j', (content, message) => expect(() => read(content)).toThrow(message));

it('leaves out velocities in another unit, and says so', () => {
  const notes = [];
  const [{ samples }] = loadRuns(file('t,x,y,vx,vy\n0,0,0,36,0\n0.1,1,0,36,0'), { onNote: (note) => notes.push(note) });
  expect([samples[1].velocity, notes]).toEqual([undefined, [expect.stringContaining('3.6 times')]]);
});

it('refuses a folder, and a file over 256 MB', () => {
  expect(() => loadRuns(folder)).toThrow(/is a folder/);
  const path = file(CLEAN, 'huge.csv');
  truncateSync(path, 256 * 2 ** 20);
  expect(() => loadRuns(path)).toThrow(/is not a text file/);
  truncateSync(path, 256 * 2 ** 20 + 1);
  expect(() => loadRuns(path)).toThrow(/huge.csv: is larger than the limit of 256 MB/);
});

it('takes jumps and holes for teleports, and says so', () => {
  const rows = Array.from({ length: 200 }, (_, i) => `${100 * i + (i >= 150 ? 5000 : 0)},${i + (i >= 50 ? 80 : 0)},0`);
  const notes = [];
  const [{ samples }] = loadRuns(file(`t,x,y\n${rows.join('\n')}`), { onNote: (note) => notes.push(note) });
  expect(samples.flatMap(({ teleport }, i) => (teleport ? i : []))).toEqual([50, 150]);
  expect(notes).toEqual([expect.stringMatching(/jumps.*: 1/), expect.stringMatching(/holes.*: 1/)]);
});

it.each([
  ['time,lat,lon\n0,50,8\n0.1,50.1,8', /line 1: holds latitude and longitude/],
  ['[{"t":0,"x":1,"y":2}]', /is JSON or XML, but a run is a CSV/],
  ['<svg><path d="M 0 0 L 1 1"/></svg>', /A track goes after --course/],
  ['t,x,y\n0,0,0\n2026-03-01T10:00:00Z,1,1', /line 3: time is .* unlike that on line 2/],
])('says what %j is', (content, message) => expect(() => read(content)).toThrow(message));

it('reads 2,000,000 lines, and no more', () => {
  const text = `t,x,y\n0,0,0\n0.1,1,0\n${'\n'.repeat(1_999_997)}`;
  expect(loadRuns(file(text))[0].samples).toHaveLength(2);
  expect(() => loadRuns(file(`${text}\n`))).toThrow('has 2000001 lines, over the limit of 2000000');
});
