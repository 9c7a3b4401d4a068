import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { writeCourse } from '../src/files/course/course.js';
import { loadCourse } from '../src/index.js';
import { file, fixture } from './scratch.js';

const load = (content, options) => loadCourse(file(content), options);
const svg = (body) => `<svg xmlns="http://www.w3.org/2000/svg">${body}</svg>`;
const near = (x, y) => ({ x: expect.closeTo(x), y: expect.closeTo(y), z: 0 });

it('reads a CSV with widths to each side, and saves it as version 1', () => {
  const course = load('# lap\n# x_m; y_m; w_tr_right_m; w_tr_left_m\n0;0;4;4\n30;0;5;3\n30;40;3.5;3\n0;0;4;4\n');
  expect([course.length, course.closed]).toEqual([120, true]);
  expect(writeCourse(course)).toBe(readFileSync(fixture('course-v1.json'), 'utf8'));
  expect(loadCourse(fixture('course-v1.json')).points).toEqual(course.points);
});

it('closes a list of points that lacks only its last step, unless told', () => {
  const ring = (count) => Array.from({ length: count }, (_, i) => [Math.cos(i / 10), Math.sin(i / 10)]).join('\n');
  expect([load(ring(62)).closed, load(ring(55)).closed]).toEqual([true, false]);
  expect([load(ring(62), { closed: false }).closed, load(ring(55), { closed: true }).closed]).toEqual([false, true]);
});

it.each([
  ['<path d="M0 0h30v40z"/>', 120, true],
  ['<path d="m0,0 3-4L3 6"/>', 15, false],
  ['<path d="M-10 0a10 10 0 1020 0 10 10 0 10-20 0"/>', 20 * Math.PI, true],
  // A parabola: y = x² from 0 to 1, scaled by 100.
  ['<path d="M0 0Q50 0 100 100"/>', 147.894, false],
  ['<g transform="scale(2 1)"><polygon transform="rotate(90)" points="0,0 40,0 40,15"/></g>', 120, true],
  ['<rect width="99" height="99"/><defs><path d="M0 0h1v1z"/></defs><circle r="5"/>', 10 * Math.PI, true],
  ['<rect width="100" height="40" rx="20"/><path d="M0 0v5"/>', 120 + 40 * Math.PI, true],
  ['<path d="M0 0h30v40z" stroke-width="9"/><path d="M0 0h30v40z"/>', 120, true],
])('measures the SVG %s', (body, length, closed) => {
  const course = load(svg(body));
  expect(course.length / length).toBeCloseTo(1, 3);
  expect(course.closed).toBe(closed);
});

it('asks which of several lines is the course', () => {
  const drawing = svg('<g id="Outer"><path d="M0 0h30v40z"/></g><path d="M0 0h3v4z"/>');
  expect(() => load(drawing)).toThrow(/holds 2 lines.*--layer.*#1 "Outer"/);
  expect([load(drawing, { layer: 'outer' }).length, load(drawing, { layer: '#2' }).length]).toEqual([120, 12]);
  expect(() => load(drawing, { layer: 'inner' })).toThrow(/no line in a layer "inner"/);
});

it.each(['map.tmx', 'map.tmj'])('places the waypoints of %s by their offsets and rotation', (name) => {
  expect(loadCourse(fixture(name))).toMatchObject({
    closed: false,
    points: [near(110, 220), near(110, 250), near(70, 250)],
  });
  expect(loadCourse(fixture(name), { layer: 'Lake' })).toMatchObject({ closed: true, length: 40 });
});

it('projects GeoJSON to metres east and north, across the date line too', () => {
  const feature = (geometry) =>
    JSON.stringify({ type: 'FeatureCollection', features: [{ type: 'Feature', properties: null, geometry }] });
  // At 60° north, a degree of longitude is 55,800 m, and one of latitude 111,412 m.
  const { points } = load(
    feature({
      type: 'LineString',
      coordinates: [
        [179.9995, 60],
        [-179.9995, 60],
        [179.9995, 60.001],
      ],
    }),
  );
  expect(points).toEqual([near(0, 0), near(55.8, 0), near(0, 111.412)]);
  expect(
    load(
      feature({
        type: 'Polygon',
        coordinates: [
          [
            [0, 0],
            [1, 0],
            [1, 1],
            [0, 0],
          ],
        ],
      }),
    ).closed,
  ).toBe(true);
  expect(() =>
    load(
      feature({
        type: 'LineString',
        coordinates: [
          [0, 0],
          [5e5, 4e6],
        ],
      }),
    ),
  ).toThrow(/not \[longitude, latitude\]/);
});

it.each([
  ['0,0,5\n1,1,5\n', /line 1: no header.*--columns/],
  ['x,y\n1,1\n1,1\n', /input.csv: the number of distinct points/],
  ['x,y,width\n0,0,0\n1,1,5', /line 2: the width is 0/],
  [svg('\n<path d="M0 0 L1"/>'), /line 2: has faulty path data/],
  ['<svg>\n<g></svg>', /not valid XML/],
  ['// Monza\n{ "type": "Feature" }', /not valid JSON/],
  ['<html/>', /neither an SVG drawing nor a Tiled map/],
  ['{\n"type": oops', /not valid JSON/],
  ['{"format":"ghostline-course","version":2}', /version 2/],
  ['<map><objectgroup><object><polyline points="0,0 a,b"/></object></objectgroup></map>', /point 2/],
])('refuses %j', (content, message) => expect(() => load(content)).toThrow(message));

it('reads a JSON list of points, and names one that is faulty', () => {
  expect(load('[[0, 0], [30, 0, 40]]')).toMatchObject({ length: 50, closed: false });
  expect(load('[{"x":0,"y":0,"width":4},\n{"x":3,"y":4,"width":6}]').widthAt(2.5)).toBe(5);
  expect(() => load('[[0, 0], null, [1, 1]]')).toThrow(/point 2 of the line/);
});
