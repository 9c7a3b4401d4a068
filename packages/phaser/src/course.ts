import { type Course, createCourse } from '@ghostline/core';
import { type CurveOptions, courseThrough } from '@ghostline/core/adapter';
import { CURVE_RULES, checkOptions, demand } from '@ghostline/core/internal/check';
import type { Curves, GameObjects, Tilemaps } from 'phaser';

/** The options of `courseFromCurve`. */
export interface CurveCourseOptions extends CurveOptions {
  /** The number of straight pieces. Too low, and corners are cut; too high wastes memory. Default: 500. */
  divisions?: number;
  /** Takes the curve into world space, such as a Container's `getWorldTransformMatrix()`. */
  matrix?: GameObjects.Components.TransformMatrix;
}

/** The options of `courseFromTiled`. */
export interface TiledCourseOptions {
  /** The name or id of the object, in a layer that has several lines. */
  object?: string | number;
  /** Whether the course is a circuit. Default: true for a polygon, and for a polyline that ends where it starts. */
  closed?: boolean;
  /** The whole width in pixels. Default: no widths. */
  width?: number;
}

/**
 * Makes a course whose centre line is a Path or a single Curve. A Path with `autoClose` is a circuit.
 *
 * @example
 * const path = new Phaser.Curves.Path(100, 100).splineTo(points);
 * this.ghosts.configure({ course: courseFromCurve(path, { width: 80 }) });
 */
export function courseFromCurve(curve: Curves.Path | Curves.Curve, options: CurveCourseOptions = {}): Course {
  demand(typeof curve?.getSpacedPoints === 'function', 'the curve of a course', 'a Path or a Curve', curve);
  checkOptions('courseFromCurve', options, {
    ...CURVE_RULES,
    matrix: [
      (value) => typeof (value as CurveCourseOptions['matrix'])?.transformPoint === 'function',
      'a TransformMatrix',
    ],
  });
  const { width, divisions = 500, matrix } = options;
  const length = curve.getLength();
  demand(length > 0, 'the length of the curve', 'above 0', length);
  // A Path's `getPoint` goes by length already; a Curve's does not.
  const points = Array.from({ length: divisions + 1 }, (_, i) =>
    'curves' in curve ? curve.getPoint(i / divisions) : curve.getPointAt(i / divisions),
  );
  const closed = options.closed ?? ('curves' in curve && curve.autoClose ? true : undefined);
  return courseThrough(matrix ? points.map(({ x, y }) => matrix.transformPoint(x, y)) : points, { closed, width });
}

/**
 * Makes a course from a polyline or polygon of a Tiled map.
 *
 * @example
 * const map = this.make.tilemap({ key: 'level' });
 * this.ghosts.configure({ course: courseFromTiled(map.getObjectLayer('Track'), { width: 80 }) });
 */
export function courseFromTiled(layer: Tilemaps.ObjectLayer | null, options: TiledCourseOptions = {}): Course {
  demand(
    !!layer && Array.isArray(layer.objects),
    'the layer of a course',
    'one that map.getObjectLayer(name) found',
    layer,
  );
  checkOptions('courseFromTiled', options, {
    object: [(value) => typeof value === 'string' || Number.isInteger(value), "an object's name or id"],
    closed: CURVE_RULES.closed,
    width: [(value) => typeof value === 'number' && value > 0, 'a number above 0'],
  });
  const { object, width } = options;
  const lines = layer.objects.filter(({ polyline, polygon }) => polyline ?? polygon);
  const where = `the layer "${layer.name}"`;
  demand(lines.length > 0, `the number of polylines and polygons in ${where}`, '1 or more', 0);
  const chosen = lines.filter(({ id, name }) => object === undefined || object === id || object === name);
  const choices = lines.map(({ id, name }) => (name ? `${id} ("${name}")` : id)).join(', ');
  demand(chosen.length === 1, 'the option "object" of courseFromTiled', `one line of ${where}: ${choices}`, object);

  // Phaser leaves the points relative to their object, which Tiled turns by degrees about its own origin.
  const [{ x: left = 0, y: top = 0, rotation = 0, polyline, polygon }] = chosen;
  const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
  const points = (polyline ?? polygon ?? []).map(({ x, y }) => ({
    x: left + x * cos - y * sin,
    y: top + x * sin + y * cos,
  }));
  const endsMeet = points.length > 3 && points[0].x === points.at(-1)?.x && points[0].y === points.at(-1)?.y;
  return createCourse(points, { closed: options.closed ?? (!polyline || endsMeet), width });
}
