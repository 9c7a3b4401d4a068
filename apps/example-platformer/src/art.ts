// Paints every texture, so that the example loads no files.
import type * as Phaser from 'phaser';
import { HEIGHT, LIFT_BOTTOM, LIFT_TOP, LIFT_WIDTH, TILE, WIDTH } from './level.js';
import { EARTH, GRASS, PLANK } from './tilemap.js';

type Pen = CanvasRenderingContext2D;

const COLOURS = { own: '#ff9f43', other: '#40e0d0' };
export type Skin = keyof typeof COLOURS;

/** Where each foot is, in each frame: [x, lift]. */
const FEET = {
  stand: [-5, 0, 5, 0],
  run0: [-8, 2, 6, 0],
  run1: [-2, 0, 2, 3],
  jump: [-7, 1, 7, 4],
};

function box(pen: Pen, colour: string, x: number, y: number, width: number, height: number, radius = 0): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

function paintSky(pen: Pen): void {
  const sky = pen.createLinearGradient(0, 0, 0, HEIGHT);
  for (const [i, colour] of ['#232a55', '#6b5a9e', '#f2a98a'].entries()) sky.addColorStop(i / 2, colour);
  pen.fillStyle = sky;
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  for (let i = 1; i < 50; i++) box(pen, '#ffffff80', (i * i * 97) % WIDTH, (i * 53) % 210, 2, 2, 1);
  box(pen, '#fff3d620', 150, 36, 84, 84, 42);
  box(pen, '#fff3d6', 166, 52, 52, 52, 26);
  for (const [i, colour] of ['#7c669f', '#5d5288', '#443f6e'].entries()) {
    pen.fillStyle = colour;
    for (let x = 0; x < WIDTH; x++) {
      pen.fillRect(x, 320 + 48 * i + 28 * Math.sin(x / (110 - 15 * i) + 2 * i) + 9 * Math.sin(x / 41 + i), 1, HEIGHT);
    }
  }
  // The lift's rails.
  pen.strokeStyle = '#2a284a';
  pen.lineWidth = 4;
  for (const side of [-30, 30]) {
    pen.stroke(
      new Path2D(`M ${LIFT_BOTTOM.x + side + 4} ${LIFT_BOTTOM.y + 24} L ${LIFT_TOP.x + side} ${LIFT_TOP.y + 8}`),
    );
  }
}

function paintTiles(pen: Pen): void {
  for (const x of [GRASS * TILE, EARTH * TILE]) {
    box(pen, '#4a3544', x, 0, TILE, TILE);
    box(pen, '#5b4250', x + 4, 15, 9, 5, 2);
    box(pen, '#3d2b3a', x + 19, 23, 8, 5, 2);
    box(pen, '#5b4250', x + 22, 5, 5, 4, 2);
  }
  for (let x = 0; x < TILE; x += 8) box(pen, '#4f9d5d', GRASS * TILE + x, 2, 8, x % 16 ? 9 : 12, 4);
  box(pen, '#7ccb6b', GRASS * TILE, 0, TILE, 6);
  box(pen, '#8a5a3c', PLANK * TILE, 0, TILE, 10, 2);
  box(pen, '#d9a066', PLANK * TILE + 1, 0, TILE - 2, 6, 2);
}

function paintLift(pen: Pen): void {
  box(pen, '#39405e', 0, 0, LIFT_WIDTH, 16, 4);
  box(pen, '#cfd6e6', 0, 0, LIFT_WIDTH, 5, 2);
  for (let x = 8; x < LIFT_WIDTH; x += 18) box(pen, '#ffd166', x, 8, 8, 4, 2);
}

function paintRunner(pen: Pen, colour: string, [backX, backLift, frontX, frontLift]: number[]): void {
  box(pen, '#1d2038', 10 + backX, 23 - backLift, 8, 5, 2);
  box(pen, colour, 4, 0, 20, 24, 8);
  box(pen, '#1d2038', 10 + frontX, 23 - frontLift, 8, 5, 2);
  box(pen, '#ffffff', 11, 5, 12, 9, 4);
  for (const x of [14, 19]) box(pen, '#1d2038', x, 7, 2, 5, 1);
}

export function paintTextures({ textures }: Phaser.Scene): void {
  function paint(key: string, width: number, height: number, painter: (pen: Pen) => void): void {
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    painter(canvas.getContext('2d') as Pen);
    textures.addCanvas(key, canvas);
  }
  paint('sky', WIDTH, HEIGHT, paintSky);
  paint('tiles', 3 * TILE, TILE, paintTiles);
  paint('lift', LIFT_WIDTH, 16, paintLift);
  for (const [skin, colour] of Object.entries(COLOURS)) {
    for (const [frame, feet] of Object.entries(FEET)) {
      paint(`${skin} ${frame}`, 28, 28, (pen) => paintRunner(pen, colour, feet));
    }
  }
}
