import type { Course, Vec3 } from '@ghostline/core';
import { aim, flatten, type Point } from './camera.js';
import type { Level } from './mover.js';
import type { Simulation } from './simulation.js';

type Context = CanvasRenderingContext2D;

const TRAIL_TICKS = { car: 110, character: 25 };
/** A step longer than this many metres is a jump, and leaves no trail. */
const JUMP = 12;

function trace(context: Context, points: Point[], longestStep = Number.POSITIVE_INFINITY): void {
  context.beginPath();
  for (const [i, [x, y]] of points.entries()) {
    if (i > 0 && Math.hypot(x - points[i - 1][0], y - points[i - 1][1]) < longestStep) context.lineTo(x, y);
    else context.moveTo(x, y);
  }
}

function traceCourse(context: Context, { points }: Course): void {
  const path = points.map(({ x, z }): Point => [x, z]);
  trace(context, path);
  context.closePath();
}

const colourOf = (context: Context, name: string): string =>
  getComputedStyle(context.canvas).getPropertyValue(`--live-${name}`);

function stroke(context: Context, colour: string, width: number): void {
  context.strokeStyle = colourOf(context, colour);
  context.lineWidth = width;
  context.stroke();
}

function paintLevel(context: Context, level: Level, pixel: number): void {
  if (!level.course) {
    context.fillStyle = colourOf(context, 'edge');
    for (const { left, right, height } of level.platforms)
      context.fillRect(left, -height, right - left, height ? 0.2 : 9);
    return;
  }
  traceCourse(context, level.course);
  stroke(context, 'edge', level.width + 3 * pixel);
  stroke(context, 'road', level.width);
  // With the camera on the car, the dashes are what shows its speed.
  context.setLineDash([2, 4]);
  stroke(context, 'edge', pixel);
  context.setLineDash([]);
}

/** Traces a car as an arrowhead, or a character standing on the point. */
function traceBody(context: Context, level: Level, at: Point, angle: number, size: number): void {
  context.save();
  context.translate(...at);
  context.rotate(-angle);
  context.scale(size, size);
  context.beginPath();
  if (level.course) {
    context.moveTo(0, 1.2);
    context.lineTo(0.7, -0.9);
    context.lineTo(0, -0.5);
    context.lineTo(-0.7, -0.9);
    context.closePath();
  } else {
    context.roundRect(-0.5, -1.7, 1, 1.7, [0.5, 0.5, 0.1, 0.1]);
  }
  context.restore();
}

/** Draws the level, each ghost in its colour, and the truth as an outline, with `radius` metres in view around it. */
export function paint(
  context: Context,
  { mover, past, ghosts, blend }: Simulation,
  radius: number,
  line?: Course,
): void {
  const { level } = mover;
  /** Between the last two positions of a path. */
  function headOf(path: Vec3[]): Point {
    const [to, from = to] = path
      .slice(-2)
      .reverse()
      .map((position) => flatten(level, position));
    return [from[0] + (to[0] - from[0]) * blend, from[1] + (to[1] - from[1]) * blend];
  }

  const truePath = past.slice(-TRAIL_TICKS[mover.name]).map(({ position }) => position);
  const truth = headOf(truePath);
  const pixel = aim(context, level, truth, radius);
  context.lineJoin = 'round';
  context.lineCap = 'round';
  paintLevel(context, level, pixel);
  if (line) {
    traceCourse(context, line);
    stroke(context, 'truth', pixel / 2);
  }

  const trailOf = (path: Vec3[]): Point[] => path.slice(0, -1).map((position) => flatten(level, position));
  const size = Math.max(level.course ? 1.2 : 0.55, 7 * pixel);
  for (const [i, { frames }] of [...ghosts.entries()].reverse()) {
    if (frames.length === 0) continue;
    const path = frames.slice(-TRAIL_TICKS[mover.name]).map(({ drawn }) => drawn);
    // The first is drawn on top, and smaller, so that two in the same place both show.
    const growth = i === 0 ? 1 : 1.3;
    context.globalAlpha = 0.6;
    trace(context, trailOf(path), JUMP);
    stroke(context, `ghost-${i}`, 2 * growth ** 2 * pixel);
    context.globalAlpha = 0.9;
    traceBody(context, level, headOf(path), frames[frames.length - 1].angle, size * growth);
    context.fillStyle = colourOf(context, `ghost-${i}`);
    context.fill();
  }
  context.globalAlpha = 1;
  trace(context, trailOf(truePath), JUMP);
  context.setLineDash([pixel, 4 * pixel]);
  stroke(context, 'truth', pixel);
  context.setLineDash([]);
  traceBody(context, level, truth, past[past.length - 1].rotation, size * 1.3);
  stroke(context, 'truth', 1.5 * pixel);
}
