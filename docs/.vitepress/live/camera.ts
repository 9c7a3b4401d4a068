import type { Vec3 } from '@ghostline/core';
import type { Level } from './mover.js';

export type Point = [x: number, y: number];

/** Metres shown beyond a track's centre line, so that a ghost can be seen flying off. */
const MARGIN = 30;

/** A position on the canvas's plane, in metres, with y down. */
export const flatten = (level: Level, { x, y, z }: Vec3): Point => (level.course ? [x, z] : [x, -y]);

/** The least and the most that is worth showing, on each axis. */
function boundsOf(level: Level): [Point, Point] {
  if (!level.course) {
    const [floor] = level.platforms;
    return [
      [floor.left, floor.right],
      [-6.5, 1.5],
    ];
  }
  const along = (axis: 'x' | 'z'): Point => {
    const values = level.course.points.map((point) => point[axis]);
    return [Math.min(...values) - MARGIN, Math.max(...values) + MARGIN];
  };
  return [along('x'), along('z')];
}

/**
 * Clears the canvas, and aims it to show `radius` metres around `focus`, or the whole level if that is less.
 * Returns the metres in one CSS pixel.
 */
export function aim(context: CanvasRenderingContext2D, level: Level, focus: Point, radius: number): number {
  const { width, height, clientWidth } = context.canvas;
  const bounds = boundsOf(level);
  const sizes = [width, height];
  const wholeScale = Math.min(...bounds.map(([least, most], axis) => sizes[axis] / (most - least)));
  const scale = Math.max(wholeScale, height / 2 / radius);
  const [x, y] = bounds.map(([least, most], axis) => {
    const half = Math.min(sizes[axis] / scale, most - least) / 2;
    return sizes[axis] / 2 - scale * Math.min(Math.max(focus[axis], least + half), most - half);
  });
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.setTransform(scale, 0, 0, scale, x, y);
  return width / clientWidth / scale;
}
