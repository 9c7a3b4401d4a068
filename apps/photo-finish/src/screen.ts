import type { Standing } from '@ghostline/race-kit/internal/duel';
import { CARS, FINISH } from './finish.js';

// All in metres.
const VIEW_WIDTH = 24;
const VERGE = 0.7;
const CAR = { length: 4.2, width: 1.9 };
/** Where the leader's nose is held, from the left edge. */
const NOSE_AT = 16;

type Pen = CanvasRenderingContext2D;

function box(pen: Pen, colour: string, x: number, y: number, width: number, height: number, radius = 0): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

function drawRoad(pen: Pen, left: number, height: number): void {
  box(pen, '#2a3042', left, 0, VIEW_WIDTH, height);
  for (let x = 8 * Math.floor(left / 8); x < left + VIEW_WIDTH; x += 8) {
    box(pen, '#6b7590', x, height / 2 - 0.06, 3, 0.12);
    for (const y of [0, height - VERGE / 2]) {
      box(pen, '#b8505a', x, y, 4, VERGE / 2);
      box(pen, '#aab2c5', x + 4, y, 4, VERGE / 2);
    }
  }
  const squares = 14;
  const side = height / squares;
  for (let i = 0; i < 2 * squares; i++) {
    const [column, row] = [i % 2, i >> 1];
    box(pen, (column + row) % 2 ? '#0d1220' : '#f2f4f8', FINISH + column * side, row * side, side, side);
  }
}

function drawCar(pen: Pen, nose: number, centre: number, colour: string): void {
  const [tail, side] = [nose - CAR.length, centre - CAR.width / 2];
  for (const x of [0.5, 2.9]) box(pen, '#0d1220', tail + x, side - 0.14, 0.8, CAR.width + 0.28, 0.12);
  box(pen, colour, tail, side, CAR.length, CAR.width, 0.55);
  box(pen, '#16203a', tail + 0.9, side + 0.25, 2.1, CAR.width - 0.5, 0.4);
  box(pen, colour, tail + 1.3, side + 0.3, 1.05, CAR.width - 0.6, 0.15);
}

/** Draws one client's view from above, following the leader. */
export function drawScreen(canvas: HTMLCanvasElement, standing: Standing | undefined): void {
  const pen = canvas.getContext('2d');
  if (!pen) return;
  const scale = canvas.width / VIEW_WIDTH;
  const height = canvas.height / scale;
  const left = Math.max(...(standing ?? [0])) - NOSE_AT;
  pen.setTransform(scale, 0, 0, scale, -left * scale, 0);
  drawRoad(pen, left, height);
  for (const [car, nose] of standing?.entries() ?? []) {
    drawCar(pen, nose, height / 2 + (car - 0.5) * (height / 2 - VERGE / 2), CARS[car].colour);
  }
}
