// Everything here is drawn in metres, with the race's z as the canvas's y.
import type { Dressing, Placement, Point, Track } from '@ghostline/race-kit';
import { Math as Maths } from 'phaser';
import { box, type Pen } from '../paint.js';
import { toRotation } from '../units.js';

const GRASS = ['#62a844', '#5a9f3f'];
const WHITE = '#f2f2ee';
const MOWN_STRIPE = 7;

/** Whether a point is in the square that reaches so far from `middle`. */
export const isNear = (point: Point, middle: Point, reach: number): boolean =>
  Math.abs(point.x - middle.x) < reach && Math.abs(point.z - middle.z) < reach;

/** Draws with the origin on a place, and +x along its heading. */
export function drawAt(pen: Pen, { x, z, heading }: Placement, draw: () => void): void {
  pen.save();
  pen.translate(x, z);
  pen.rotate(toRotation(heading));
  draw();
  pen.restore();
}

function trace(pen: Pen, points: readonly Point[]): void {
  pen.beginPath();
  for (const { x, z } of points) pen.lineTo(x, z);
  pen.closePath();
}

/** Flecks of light and shade, by which the eye tells speed. They keep clear of the square's edge, which would cut them. */
function speckle(pen: Pen, { x, z }: Point, reach: number): void {
  const random = new Maths.RandomDataGenerator([`${x},${z}`]);
  for (let i = 0; i < 500; i++) {
    pen.fillStyle = i % 2 ? 'rgb(255 255 255 / 6%)' : 'rgb(0 0 0 / 7%)';
    const size = random.realInRange(0.12, 0.3);
    pen.fillRect(
      x + random.realInRange(-reach, reach - size),
      z + random.realInRange(-reach, reach - size),
      size,
      size,
    );
  }
}

export function paintGrass(pen: Pen, { x, z }: Point, reach: number): void {
  for (let stripe = Math.floor((x - reach) / MOWN_STRIPE); stripe * MOWN_STRIPE < x + reach; stripe++) {
    box(pen, GRASS[stripe & 1], [stripe * MOWN_STRIPE, z - reach, MOWN_STRIPE, 2 * reach]);
  }
}

function paintStart(pen: Pen, width: number, { startLine, grid }: Dressing): void {
  const square = width / 16;
  drawAt(pen, startLine, () => {
    box(pen, WHITE, [-1.5 * square, -width / 2, 3 * square, width]);
    for (let i = 0; i < 48; i += 2) {
      box(pen, '#17181c', [((i % 3) - 1.5) * square, (Math.floor(i / 3) - 8) * square, square, square]);
    }
  });
  for (const slot of grid) {
    drawAt(pen, slot, () => {
      box(pen, WHITE, [2.5, -1.4, 0.2, 2.8]);
      for (const side of [-1.4, 1.25]) box(pen, WHITE, [1.2, side, 1.4, 0.15]);
    });
  }
}

/** Paints the road and its markings, as far as they touch the square round `middle`. */
export function paintRoad(
  pen: Pen,
  { stations, width }: Track,
  dressing: Dressing,
  middle: Point,
  reach: number,
): void {
  const stroke = (colour: string, lineWidth: number): void => {
    Object.assign(pen, { strokeStyle: colour, lineWidth, lineJoin: 'round' }).stroke();
  };
  if (stations.some((station) => isNear(station, middle, reach + width))) {
    // From the outside in, so that at a crossing each road's asphalt covers the other's verges and edge lines.
    trace(pen, stations);
    stroke('#a9ab68', width + 4.4);
    stroke(WHITE, width);
    stroke('#484c55', width - 0.7);
    stroke('#454952', width * 0.55);
    for (const [i, station] of stations.entries()) {
      if (i % 6 || i > stations.length - 28 || i === 0 || !isNear(station, middle, reach + 3)) continue;
      drawAt(pen, station, () => box(pen, '#c9cac8', [-1.6, -0.12, 3.2, 0.24]));
    }
    for (const { corners, red } of dressing.kerbs) {
      if (!isNear(corners[0], middle, reach + 5)) continue;
      trace(pen, corners);
      pen.fillStyle = red ? '#dc3a34' : WHITE;
      pen.fill();
    }
    paintStart(pen, width, dressing);
  }
  speckle(pen, middle, reach);
}
