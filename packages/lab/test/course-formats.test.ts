import { describe, expect, it } from 'vitest';
import { loadCourse } from '../src/index.js';
import { file, withNotes } from './scratch.js';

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
    [map(POLYLINE + marker(0, 0, 'width="200" height="100"', '<ellipse/>')), /outline of the ellipse in "Path"/],
    [map(POLYLINE + marker(0, 0, 'name="Track" width="9" height="9"', '')), /outline of the shape in "Path"\/"Track"/],
  ])('names what it does not apply in %s', (text, note) => expect(load(text)[1]).toMatch(note));

  it('is silent about a lone spawn zone', () => {
    expect(load(map(POLYLINE + marker(0, 0, 'name="Spawn" width="9" height="9"', '')))[1]).toBe('');
  });

  const polyline = pairs('0,0 9,0 9,9').map(([x, y]) => ({ x, y }));

  it.each([
    [
      `<map><objectgroup name="track" visible="0">${POLYLINE}</objectgroup><objectgroup>${marker(0, 0, '', '<polygon points="0,0 5,0 5,5"/>')}</objectgroup></map>`,
      64,
    ],
    [{ layers: [{ visible: false, layers: [{ visible: true, objects: [{ polyline }] }] }] }, 18],
    [{ layers: [{ objects: [{ visible: false, polyline }] }] }, 18],
  ])('takes a hidden line, and says so, in %j', (content, length) => {
    expect(load(content)).toEqual([expect.objectContaining({ length }), expect.stringContaining('is hidden')]);
  });

  it('says that it did not apply a width', () => {
    const objects = [{ polyline, properties: [{ name: 'roadWidth', value: 40 }] }];
    expect(load({ layers: [{ objects }] })[1]).toContain('the property "roadWidth"');
  });

  // The second tileset's first tile, flipped.
  const tiles = pairs('0,0 100,0 100,100').map(([x, y]) =>
    marker(x, y, `gid="${2 ** 31 + 5}" width="32" height="16"`, ''),
  );
  const tiled = (tileset) =>
    map(tiles.join('')).replace('>', `><tileset firstgid="1" objectalignment="top"/>${tileset}<tileset firstgid="6"/>`);

  it.each([
    ['center', 0, 0],
    ['topleft', 16, 8],
    ['right', -16, 0],
    ['bottom', 0, -8],
    ['unspecified', 16, -8],
  ])('centres tiles that are aligned by %s', (alignment, x, y) => {
    expect(load(tiled(`<tileset firstgid="5" objectalignment="${alignment}"/>`))[0].points[0]).toEqual({ x, y, z: 0 });
  });

  it.each([
    ['<tileset firstgid="5" source="flags.tsx"/>', /did not open the tileset "flags.tsx"/],
    ['<tileset firstgid="5" name="Flags"><tileoffset x="0" y="4"/></tileset>', /drawing offset of the tileset "Flags"/],
    ['<tileset firstgid="5" objectalignment="middle"/>', /alignment "middle"/],
  ])('names what it does not apply of %s', (tileset, note) => expect(load(tiled(tileset))[1]).toMatch(note));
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
  const prefixed = (text) => text.replace(/<(\/?)(?=\w)/g, '<$1k:').replace('xmlns=', 'xmlns:k=');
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
    ['KML with a prefix', prefixed(kml(path(SQUARE))), /^$/],
    ['a KML track with its own prefix', kml(placemark(track(SQUARE))).replace(/\bgx\b/g, 'ext'), /^$/],
    ['GPX with a prefix', prefixed(gpx(`<trk>${segment(SQUARE)}</trk>`)), /^$/],
    ['a polygon that does not repeat its first point', { type: 'Polygon', coordinates: [SQUARE.slice(0, 4)] }, /^$/],
    ['GPX with a blank altitude', gpx(`<rte>${fixes('rtept', SQUARE.with(2, [0.001, 0.001, ' ']))}</rte>`), /^$/],
    ['a GPX route', gpx(`<rte>${fixes('rtept', SQUARE)}</rte>`), /^$/],
    ['GPX waypoints', gpx(fixes('wpt', SQUARE)), /separate points/],
    [
      'GPX with one altitude',
      gpx(`<rte>${fixes('rtept', SQUARE.with(2, [0.001, 0.001, 500]))}</rte>`),
      /4 of 5 points have no altitude/,
    ],
    ['GeoJSON inside other JSON', { routes: [{ geometry: { type: 'linestring', coordinates: SQUARE } }] }, /^$/],
    ['a list of GeoJSON points', SQUARE.map((coordinates) => ({ type: 'Point', coordinates })), /separate points/],
    [
      'GeoJSON with a width',
      {
        type: 'Feature',
        properties: { 'stroke-width': 2, width: 12 },
        geometry: { type: 'Polygon', coordinates: [SQUARE] },
      },
      /^[^\n]*the property "width"$/,
    ],
    [
      'hidden KML',
      kml(placemark(`<visibility>0</visibility><LineString>${coordinates(SQUARE)}</LineString>`)),
      /is hidden/,
    ],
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
    [
      gpx(`<rte>${fixes('rtept', SQUARE.with(1, [0.001, 0, '1,500.5']))}</rte>`),
      /line 1: "1,500.5" is not an altitude/,
    ],
    ['PK\x03\x04\0\0', /Unzip a KMZ/],
  ])('refuses %j', (text, cause) => expect(() => load(text)).toThrow(cause));
});

describe('laps', () => {
  const TURN = 2 * Math.PI;
  const trace = (shape, laps) => Array.from({ length: Math.round(60 * laps) }, (_, i) => shape((TURN * i) / 60));
  const oval = (angle) => [100 * Math.cos(angle), 60 * Math.sin(angle)];
  const wobbly = (angle) => oval(angle).map((value, i) => value + 2 * Math.sin(angle * (7.3 + 4.1 * i)));
  const eight = (angle) => [100 * Math.sin(angle), 20 * Math.sin(2 * angle)];
  const touchingCircles = (angle) => [50 * Math.sin(2 * angle), 100 * Math.sin(angle) * Math.abs(Math.sin(angle))];

  it.each([
    ['three laps', trace(oval, 3)],
    ['a lap and a half', trace(oval, 1.5)],
    ['two laps that differ', trace(wobbly, 2)],
    ['forty laps', trace(wobbly, 40)],
    ['laps that start in the pits', [[160, -40], ...trace(oval, 3)]],
    ['two laps of a figure of eight', trace(eight, 2)],
  ])('are noted in %s', (_, points) => expect(load(points, { closed: true })[1]).toContain('more than once'));

  it.each([
    ['one lap', trace(oval, 1)],
    ['a figure of eight that starts at its crossing', trace(eight, 1)],
    ['a figure of eight that passes its start in the same direction', trace(touchingCircles, 1)],
    ['a road there and back', pairs('0,0 500,0 500,4 0,4')],
  ])('are not seen in %s', (_, points) => expect(load(points, { closed: true })[1]).toBe(''));
});

describe('the options', () => {
  const LINE = '[[0,0],[30,0],[60,40]]';

  it.each([{ layer: 1 }, { closed: 'false' }, { columns: 'x,y' }, { decimal: ',' }, { onNote: 1 }, { onProgress: 1 }])(
    'cannot be %j',
    (options) => {
      expect(() => loadCourse(file(LINE), options)).toThrow(
        `the option "${Object.keys(options)}" of loadCourse must be`,
      );
    },
  );

  it('must be an object', () => expect(() => loadCourse(file(LINE), 'track')).toThrow(/options of loadCourse must be/));

  it('may be null or unknown, as in release 0.1.0, and the unknown are noted', () => {
    const [course, notes] = load(LINE, { layer: null, closed: null, timeUnit: 's', layers: 'x' });
    expect([course.length, notes]).toEqual([80, 'did not use the options "layers"']);
  });
});
