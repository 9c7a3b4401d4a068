import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { damagedJson, damagedText, fuzz } from '../../core/test/support/damage.js';
import { createLink, loadCourse, loadRuns, loadTrace } from '../src/index.js';
import { file, fixture } from './scratch.js';

const read = (name) => readFileSync(fixture(name), 'utf8');
const numbersIn = (value) =>
  typeof value === 'object' ? Object.values(value ?? {}).flatMap(numbersIn) : typeof value === 'number' ? [value] : [];
const expectFinite = (value) => expect(numbersIn(value).filter((number) => !Number.isFinite(number))).toEqual([]);

function refused(error) {
  expect(`${error.name}: ${error.message}`).toMatch(/^InputError: .*input\.csv(, line \d+)?: \S/);
  expect(error.message).not.toMatch(/\[object|nested too deeply|Cannot read|is not a function/);
}

const SVG = `<svg xmlns="http://www.w3.org/2000/svg"><g id="track" transform="translate(5 5) rotate(30)">
<path d="M0 0 H40 A10 10 0 0 1 40 20 C30 25 10 25 0 20 q-9 -10 0 -20 Z"/></g><line x1="1" y1="2" x2="3" y2="4"/></svg>`;
const STYLED = `<svg viewBox="0 0 90 90"><style>g > .a { transform: scale(2) } #b { display: none }</style><symbol id="s"
viewBox="0 0 9 9"><g><circle class="a" r="10%"/></g></symbol><use href="#s" width="30" style="transform-origin: center"/></svg>`;
const KML = `<kml><Folder><name>Track</name><Placemark><LineString><altitudeMode>absolute</altitudeMode>
<coordinates>9.28,45.61,5 9.29,45.61 9.29,45.62,7</coordinates></LineString></Placemark></Folder></kml>`;
const GPX = `<gpx><trk><trkseg><trkpt lat="45.61" lon="9.28"><ele>5</ele></trkpt></trkseg>
<trkseg><trkpt lat="45.62" lon="9.28"/><trkpt lat="45.62" lon="9.29"/></trkseg></trk></gpx>`;
const RING = [
  [9.28, 45.61],
  [9.29, 45.61, 180],
  [9.29, 45.62],
  [9.28, 45.61],
];
const GEOJSON = {
  type: 'FeatureCollection',
  features: [
    { type: 'Feature', properties: { name: 'Ring' }, geometry: { type: 'MultiPolygon', coordinates: [[RING]] } },
  ],
};

it.each([
  ['a saved course', damagedJson(read('course-v1.json'))],
  ['a list of points', damagedJson('[[0,0],[10,0,1],{"x":10,"y":8},[0,8]]')],
  ['a Tiled JSON map', damagedJson(read('map.tmj'))],
  ['GeoJSON', damagedJson(JSON.stringify(GEOJSON))],
  ['a TMX map', damagedText(read('map.tmx'))],
  ['an SVG drawing', damagedText(SVG)],
  ['a styled SVG', damagedText(STYLED)],
  ['KML', damagedText(KML)],
  ['GPX', damagedText(GPX)],
  ['nested points', damagedJson('{"closed":true,"points":[{"p":{"x":0,"z":0}},{"p":["9",0]},{"p":{"x":9,"y":9}}]}')],
  ['a CSV', damagedText('x,y,width\n0,0,8\n30.5,0,8\n30,40,6.5\n0,40,7\n')],
])('%s with damage is read as a sound course, or refused by file and cause', (_, texts) => {
  fuzz(texts, {
    load: (text) => loadCourse(file(text)),
    loaded(course) {
      expect(course.length).toBeGreaterThan(0);
      expectFinite([course.length, course.points, course.project([1, 2, 3])]);
    },
    refused,
  });
});

it.each([
  ['a saved course', read('course-v1.json').replace('},', '},null,'), /point 2 /],
  ['a list', '[[0,0],null,[10,0],[10,8]]', /point 2 /],
  ['a Tiled map', '{"layers":[{"objects":[{"polyline":[{"x":0,"y":0},null,{"x":9,"y":0}]}]}]}', /point 2 /],
  ['a TMX map', '<map><objectgroup><object><polyline points="0,0 5, 9,0"/></object></objectgroup></map>', /point 2 /],
  ['a saved circuit', read('course-v1.json').replace('true', '"true"'), /"closed"/],
])('damage to %s is not read as another course', (_, text, cause) => {
  expect(() => loadCourse(file(text))).toThrow(cause);
});

it.each([
  ['a recording', read('recording-v1.csv')],
  ['a spreadsheet', 'Lap one\nTime (s);X;Y\n0,0;1,5;2\n0,1;2,5;2\n0,2;3,5;2,25\n0,3;4,5;3\n'],
])('%s with damage is read as runs whose times rise, or refused by file and cause', (_, text) => {
  fuzz(damagedText(text), {
    load: (damaged) => loadRuns(file(damaged)),
    loaded(runs) {
      expectFinite(runs);
      for (const { samples } of runs)
        expect(samples.slice(1).every(({ time }, i) => time > samples[i].time)).toBe(true);
    },
    refused,
  });
});

it.each([
  ['round trips', 'sent_ms,rtt_ms\n0,40\n100,42.5\n200,900\n300,41\n'],
  ['deliveries', '0\n4\n4\n19\n250\n251\n'],
])('a trace of %s with damage is one that a link takes, or is refused by file and cause', (_, text) => {
  fuzz(damagedText(text), {
    load: (damaged) => loadTrace(file(damaged)),
    loaded(trace) {
      expectFinite(trace);
      createLink({ trace }).send('hello', 0);
    },
    refused,
  });
});
