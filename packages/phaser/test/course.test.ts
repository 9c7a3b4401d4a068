// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { loadVersions } from './game.js';

const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
const corners = (course) => course.points.map(({ x, y }) => [Math.round(x), Math.round(y)]);
const BEND = points([0, 0], [100, 0], [100, 50]);

describe.each(await loadVersions())('on Phaser $version', (loaded) => {
  const { Phaser, createWorld, courseFromCurve, courseFromTiled } = loaded;

  describe('courseFromCurve', () => {
    it('samples a Path by length, over pieces of unlike length', () => {
      const path = new Phaser.Curves.Path(0, 0).lineTo(300, 0).lineTo(300, 100);
      const course = courseFromCurve(path, { divisions: 4, width: (u) => 10 + 40 * u });
      expect(corners(course)).toEqual([
        [0, 0],
        [100, 0],
        [200, 0],
        [300, 0],
        [300, 100],
      ]);
      expect([course.closed, course.widthAt(200)]).toEqual([false, expect.closeTo(30)]);
    });

    it('samples a single Curve by length', () => {
      const curve = new Phaser.Curves.CubicBezier([0, 0, 10, 0, 40, 0, 400, 0]);
      expect(courseFromCurve(curve, { divisions: 2 }).points[1].x).toBeCloseTo(200, 0);
    });

    it('closes an ellipse, a closed Path and one with autoClose', () => {
      const bend = () => new Phaser.Curves.Path(0, 0).lineTo(300, 0).lineTo(300, 400);
      const curves = [
        new Phaser.Curves.Ellipse(0, 0, 1200 / (2 * Math.PI)),
        bend().closePath(),
        Object.assign(bend(), { autoClose: true }),
      ];
      for (const curve of curves) {
        expect(courseFromCurve(curve)).toMatchObject({ closed: true, length: expect.closeTo(1200, -1) });
      }
    });

    it('takes a curve into world space through a matrix', () => {
      const matrix = new Phaser.GameObjects.Components.TransformMatrix().applyITRS(50, 0, Math.PI / 2, 2, 2);
      const path = new Phaser.Curves.Path(10, 0).lineTo(100, 0);
      expect(corners(courseFromCurve(path, { divisions: 1, matrix }))).toEqual([
        [50, 20],
        [50, 200],
      ]);
    });

    it('names what is wrong', () => {
      expect(() => courseFromCurve(BEND)).toThrow('must be a Path or a Curve');
      expect(() => courseFromCurve(new Phaser.Curves.Path(3, 4))).toThrow('the length of the curve must be above 0');
      expect(() => courseFromCurve(new Phaser.Curves.Ellipse(0, 0, 9), { divisions: 0 })).toThrow('"divisions"');
    });
  });

  describe('courseFromTiled', () => {
    /** The layer, as Phaser's own parser reads it from Tiled's JSON. */
    async function layerOf(objects, layer = {}) {
      const { scene } = await createWorld();
      const layers = [{ type: 'objectgroup', name: 'Track', objects, ...layer }];
      const data = {
        orientation: 'orthogonal',
        width: 9,
        height: 9,
        tilewidth: 32,
        tileheight: 32,
        tilesets: [],
        layers,
      };
      scene.cache.tilemap.add('map', { format: Phaser.Tilemaps.Formats.TILED_JSON, data });
      return scene.make.tilemap({ key: 'map' }).getObjectLayer('Track');
    }

    it("adds the object's rotation and place, and the layer's offset", async () => {
      const objects = [
        { id: 1, x: 0, y: 0, point: true },
        { id: 2, x: 500, y: 200, rotation: 90, polyline: BEND },
      ];
      const course = courseFromTiled(await layerOf(objects, { offsetx: 7, offsety: 3 }), { width: 60 });
      expect(corners(course)).toEqual([
        [507, 203],
        [507, 303],
        [457, 303],
      ]);
      expect([course.closed, course.widthAt(0)]).toEqual([false, 60]);
    });

    it('closes a polygon, a polyline whose ends meet, and one that it is told to', async () => {
      const layer = await layerOf([
        { id: 1, x: 0, y: 0, polygon: BEND },
        { id: 2, x: 0, y: 0, polyline: [...BEND, BEND[0]] },
        { id: 3, name: 'open', x: 0, y: 0, polyline: BEND },
      ]);
      const choices = [{ object: 1 }, { object: 2 }, { object: 'open' }, { object: 3, closed: true }];
      expect(choices.map((options) => courseFromTiled(layer, options).closed)).toEqual([true, true, false, true]);
    });

    it('does not guess between lines, and names what is wrong', async () => {
      const layer = await layerOf([
        { id: 1, x: 0, y: 0, polygon: BEND },
        { id: 2, name: 'pit', x: 0, y: 0, polyline: BEND },
      ]);
      for (const object of [undefined, 'main']) {
        expect(() => courseFromTiled(layer, { object })).toThrow('one line of the layer "Track": 1, 2 ("pit")');
      }
      expect(() => courseFromTiled(null)).toThrow('map.getObjectLayer(name)');
      const empty = await layerOf([]);
      expect(() => courseFromTiled(empty)).toThrow('polylines and polygons in the layer "Track" must be 1 or more');
    });
  });
});
