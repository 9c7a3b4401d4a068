import type { Course, Vec3 } from '@ghostline/core';
import type { Simulation } from './simulation.js';

type Context = CanvasRenderingContext2D;

/** Metres shown beyond the centre line, so that a ghost can be seen flying off. */
const MARGIN = 30;
const TRAIL_TICKS = 110;
/** A step longer than this many metres is a jump, and leaves no trail. */
const JUMP = 12;

function trace(context: Context, points: readonly Vec3[], longestStep = Number.POSITIVE_INFINITY): void {
  context.beginPath();
  for (const [i, { x, z }] of points.entries()) {
    if (i > 0 && Math.hypot(x - points[i - 1].x, z - points[i - 1].z) < longestStep) context.lineTo(x, z);
    else context.moveTo(x, z);
  }
}

function stroke(context: Context, colour: string, width: number): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

/** Fits the course to the canvas, and returns the metres in one CSS pixel. */
function frame(context: Context, { points }: Course): number {
  const { width, height, clientWidth } = context.canvas;
  const [[left, right], [top, bottom]] = (['x', 'z'] as const).map((axis) => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values) - MARGIN, Math.max(...values) + MARGIN];
  });
  const scale = Math.min(width / (right - left), height / (bottom - top));
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.setTransform(scale, 0, 0, scale, (width - scale * (left + right)) / 2, (height - scale * (top + bottom)) / 2);
  return width / clientWidth / scale;
}

/** Draws the track from above, with the true car as an outline and each ghost in its colour. */
export function paint(context: Context, { track, car, ghosts, blend }: Simulation, line?: Course): void {
  const style = getComputedStyle(context.canvas);
  const colourOf = (name: string): string => style.getPropertyValue(`--live-${name}`);
  const pixel = frame(context, track.course);
  context.lineJoin = 'round';
  context.lineCap = 'round';

  trace(context, track.course.points);
  context.closePath();
  stroke(context, colourOf('edge'), track.width + 3 * pixel);
  stroke(context, colourOf('road'), track.width);
  if (line) {
    trace(context, line.points);
    context.closePath();
    stroke(context, colourOf('truth'), pixel / 2);
  }

  /** Outlines an arrowhead between the last two points of a path. */
  function arrow(path: Vec3[], angle: number, size: number): void {
    const [to, from = to] = path.slice(-2).reverse();
    context.save();
    context.translate(from.x + (to.x - from.x) * blend, from.z + (to.z - from.z) * blend);
    context.rotate(-angle);
    context.scale(size, size);
    context.beginPath();
    context.moveTo(0, 1.2);
    context.lineTo(0.7, -0.9);
    context.lineTo(0, -0.5);
    context.lineTo(-0.7, -0.9);
    context.closePath();
    context.restore();
  }

  const size = Math.max(3.6, 7 * pixel);
  for (const [i, { frames }] of [...ghosts.entries()].reverse()) {
    if (frames.length === 0) continue;
    const path = frames.slice(-TRAIL_TICKS).map(({ drawn }) => drawn);
    const colour = colourOf(`ghost-${i}`);
    context.globalAlpha = 0.6;
    trace(context, path.slice(0, -1), JUMP);
    stroke(context, colour, 2.5 * pixel);
    context.globalAlpha = 1;
    arrow(path, frames[frames.length - 1].angle, size);
    context.fillStyle = colour;
    context.fill();
  }
  const [before, now] = car.past.slice(-2);
  arrow([before.position, now.position], now.rotation, size * 1.3);
  stroke(context, colourOf('truth'), 1.5 * pixel);
}
