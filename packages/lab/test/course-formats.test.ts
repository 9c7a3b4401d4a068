import { describe, expect, it } from 'vitest';
import { loadCourse } from '../src/index.js';
import { withNotes } from './scratch.js';

const load = (content, options) =>
  withNotes(loadCourse, typeof content === 'string' ? content : JSON.stringify(content), options);
const flat = ({ points }) => points.map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`).join(' ');
const pairs = (text) => text.split(' ').map((pair) => pair.split(',').map(Number));

describe('JSON', () => {
  const LOOP = pairs('0,0 30,0 30,20 0,20 0,0');

  it.each([
    ['a field', { points: LOOP }],
    ['x and z', LOOP.map(([x, z]) => ({ x, z }))],
    ['nested positions', { points: LOOP.map(([x, z]) => ({ p: { x, y: 7, z } })) }],
    ['nested lists', { track: { name: 'Oval', waypoints: LOOP.map((position) => ({ position })) } }],
    ['text', LOOP.map(([x, y]) => ({ X: `${x}`, Y: ` ${y}.0` }))],
    ['lists of text', LOOP.map((point) => point.map(String))],
    ['columns', { x: LOOP.map(([x]) => x), y: { ...LOOP.map(([, y]) => y) } }],
    ['a stated circuit', { closed: true, points: LOOP.slice(0, 4) }],
  ])('reads a 30 by 20 loop as %s', (_, json) => {
    expect(load(json)).toEqual([expect.objectContaining({ length: 100, closed: true }), '']);
  });

  it('takes a width for the whole line, and names the fields that it does not use', () => {
    const points = LOOP.map(([x, y]) => ({ x, y, speed: 9 }));
    const [course, notes] = load({ type: 'CatmullRomCurve3', width: 6, tension: 0.5, points });
    expect([course.widthAt(0), notes]).toEqual([6, expect.stringMatching(/"speed"\n.*"type", "tension"/)]);
  });

  it('says so when only some points have a height', () => {
    expect(load('[[0,0,5],[30,0],[30,20,5]]')[1]).toContain('only 2 of 3 points have a z');
  });

  it('says so when its numbers look like degrees', () => {
    expect(load(pairs('8,50 8.001,50 8.001,50.001'))[1]).toContain('If they are degrees');
  });

  it('chooses among several lists', () => {
    const level = { spawns: pairs('1,1 2,2 3,3'), waypoints: LOOP };
    expect([load(level)[0].length, flat(load(level, { layer: 'spawns' })[0])]).toEqual([100, '1,1 2,2 3,3']);
  });

  it.each([
    ['[{"x":0,"y":0},{"x":5},{"x":9,"y":9}]', /point 2 /],
    ['[{"x":0,"y":0},{"x":"1,5","y":2}]', /point 2 /],
    ['[{"x":0,"y":0},{"x":1,"y":null,"z":2}]', /point 2 /],
    ['{"x":[0,1,2],"y":[0,1]}', /point 3 /],
    ['[{"lat":50,"lng":8},{"lat":51,"lng":8}]', /holds latitudes/],
    ['{"name":"Oval"}', /no list of points/],
  ])('refuses %s', (text, cause) => expect(() => load(text)).toThrow(cause));
});

describe('Tiled', () => {
  const map = (body, attributes = '') => `<map ${attributes}><objectgroup name="Path">${body}</objectgroup></map>`;
  const marker = (x, y, attributes = '', body = '<point/>') =>
    `<object x="${x}" y="${y}" ${attributes}>${body}</object>`;
  const order = (value) => `<properties><property name="order" type="int" value="${value}"/></properties>`;

  it.each([
    ['their order in the file', marker(0, 0) + marker(30, 0) + marker(5, 5, '', '<text>Pit</text>') + marker(30, 40)],
    ['their names', marker(30, 40, 'name="wp10"') + marker(0, 0, 'name="wp1"') + marker(30, 0, 'name="wp2"')],
    ['order property', marker(30, 0, '', order(1)) + marker(0, 0, '', order(0)) + marker(30, 40, '', order(2))],
    [
      'centres',
      marker(-4, -2, 'width="8" height="4"', '') +
        marker(26, 2, 'gid="1" width="8" height="4"', '') +
        marker(32, 36, 'width="8" height="4" rotation="90"', '<ellipse/>'),
    ],
  ])('joins markers by %s', (how, body) => {
    const [course, notes] = load(map(body));
    expect([flat(course), notes]).toEqual(['0,0 30,0 30,40', expect.stringContaining(how)]);
  });

  it('prefers a polyline to markers, unless their layer is named for a course', () => {
    const line = { objects: [{ polyline: pairs('0,0 1,0 1,1').map(([x, y]) => ({ x, y })) }] };
    const objects = pairs('5,5 9,5 9,9').map(([x, y]) => ({ x, y, point: true }));
    expect(flat(load({ layers: [{ name: 'Trees', objects }, line] })[0])).toBe('0,0 1,0 1,1');
    expect(flat(load({ layers: [{ name: 'Waypoints', objects }, line] })[0])).toBe('5,5 9,5 9,9');
  });

  const POLYLINE = marker(32, 0, '', '<polyline points="0,0 32,0 32,32"/>');

  it('projects an isometric map to the screen', () => {
    const [course, notes] = load(map(POLYLINE, 'orientation="isometric" height="10" tilewidth="64" tileheight="32"'));
    expect([flat(course), notes]).toEqual(['352,16 384,32 352,48', expect.stringContaining('isometric')]);
  });

  it.each([
    [map(POLYLINE, 'orientation="oblique"'), /orientation "oblique"/],
    [map(POLYLINE + marker(0, 0, 'template="bend.tx"', '')), /template "bend.tx"/],
    [map(POLYLINE).replace('name=', 'parallaxx="0.5" name='), /parallax of "Path"/],
  ])('names what it does not apply in %s', (text, note) => expect(load(text)[1]).toMatch(note));
});

describe('places on the Earth', () => {
  const SQUARE = pairs('0,0 0.001,0 0.001,0.001 0,0.001 0,0');
  const kml = (body) =>
    `<?xml version="1.0"?>\n<kml xmlns="http://www.opengis.net/kml/2.2" xmlns:gx="http://www.google.com/kml/ext/2.2"><Document>${body}</Document></kml>`;
  const placemark = (body) => `<Placemark>${body}</Placemark>`;
  const coordinates = (points, comma = ',') =>
    `<coordinates>\n\t${points.map((point) => point.join(comma)).join(' ')} </coordinates>`;
  const path = (points, mode = '') => placemark(`<LineString>${mode}${coordinates(points)}</LineString>`);
  const track = (points) =>
    `<gx:Track>${points.map((point) => `<gx:coord>${point.join(' ')} 0</gx:coord>`).join('')}</gx:Track>`;
  const gpx = (body) => `<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1">${body}</gpx>`;
  const fixes = (tag, points) =>
    points
      .map(([lon, lat, ele]) => `<${tag} lat="${lat}" lon="${lon}">${ele ? `<ele>${ele}</ele>` : ''}</${tag}>`)
      .join('');
  const segment = (points) => `<trkseg>${fixes('trkpt', points)}</trkseg>`;
  const ring = (side, points) =>
    `<${side}BoundaryIs><LinearRing>${coordinates(points)}</LinearRing></${side}BoundaryIs>`;
  const overlay =
    '<GroundOverlay><LatLonBox><north>1</north><south>0</south><east>1</east><west>0</west></LatLonBox></GroundOverlay>';

  it.each([
    ['a KML path', kml(path(SQUARE) + overlay), /^$/],
    ['KML with spaces after commas', kml(placemark(`<LineString>${coordinates(SQUARE, ', ')}</LineString>`)), /^$/],
    [
      'a KML polygon',
      kml(placemark(`<Polygon>${ring('outer', SQUARE)}${ring('inner', SQUARE.toReversed())}</Polygon>`)),
      /left out the inner/,
    ],
    [
      'KML tracks',
      kml(placemark(`<gx:MultiTrack>${track(SQUARE.slice(0, 2))}${track(SQUARE.slice(2))}</gx:MultiTrack>`)),
      /2 segments/,
    ],
    [
      'KML pins',
      kml(SQUARE.map((point) => placemark(`<Point>${coordinates([point])}</Point>`)).join('')),
      /separate points/,
    ],
    [
      'a named KML folder',
      kml(`${path(pairs('1,1 1,2 2,2'))}<Folder><name>Track</name>${path(SQUARE)}</Folder>`),
      /took #2 "Track"/,
    ],
    [
      'KML on the ground',
      kml(
        path(
          SQUARE.map((point, i) => [...point, 90 * i]),
          '<altitudeMode>clampToGround</altitudeMode>',
        ),
      ),
      /left out the altitudes/,
    ],
    ['a GPX track', gpx(`${fixes('wpt', pairs('1,1 1,2 2,2'))}<trk>${segment(SQUARE)}</trk>`), /^$/],
    ['a paused GPX track', gpx(`<trk>${segment(SQUARE.slice(0, 1))}${segment(SQUARE.slice(1))}</trk>`), /2 segments/],
    ['a GPX route', gpx(`<rte>${fixes('rtept', SQUARE)}</rte>`), /^$/],
    ['GPX waypoints', gpx(fixes('wpt', SQUARE)), /separate points/],
    [
      'GPX with one altitude',
      gpx(`<rte>${fixes('rtept', SQUARE.with(2, [0.001, 0.001, 500]))}</rte>`),
      /4 of 5 points have no altitude/,
    ],
    ['GeoJSON inside other JSON', { routes: [{ geometry: { type: 'linestring', coordinates: SQUARE } }] }, /^$/],
    ['a list of GeoJSON points', SQUARE.map((coordinates) => ({ type: 'Point', coordinates })), /separate points/],
    ['GeoJSON points', { type: 'MultiPoint', coordinates: SQUARE }, /separate points/],
    [
      'GeoJSON of another system',
      { type: 'Polygon', crs: { properties: { name: 'EPSG:3857' } }, coordinates: [SQUARE] },
      /"EPSG:3857"/,
    ],
  ])('measures a square of 0.001° on the equator in %s', (_, content, note) => {
    const [{ length, closed }, notes] = load(content);
    expect([length, closed, notes]).toEqual([expect.closeTo(443.8, 1), true, expect.stringMatching(note)]);
  });

  it("gives a point with no altitude its neighbours'", () => {
    const line = (text) => load({ type: 'LineString', coordinates: pairs(text) });
    const [course, notes] = line('0,0,500 0.001,0,500 0.002,0 0.003,0,500');
    expect([course.length, notes]).toEqual([expect.closeTo(334, 0), expect.stringContaining('1 of 4 points have no')]);
    const slope = line('0,0 0.001,0,10 0.002,0 0.005,0,50')[0];
    expect(slope.points.map(({ z }) => z)).toEqual([10, 10, expect.closeTo(20), 50]);
  });

  it.each([
    [kml(path(SQUARE.with(1, ['east', 0, 5]))), /line 2: "east,0,5" is not a longitude/],
    [gpx(`<rte>${fixes('rtept', SQUARE.with(1, ['0,001', 0]))}</rte>`), /line 1: "0,001,0" is not a longitude/],
    ['PK\x03\x04\0\0', /Unzip a KMZ/],
  ])('refuses %j', (text, cause) => expect(() => load(text)).toThrow(cause));
});
