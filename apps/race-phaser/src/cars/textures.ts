import type { Scene } from 'phaser';
import { box, type Pen, paintTexture } from '../paint.js';

const GLASS = '#18263a';
const TRIM = '#1b1c21';
const STRIPE = '#f6f6f2';

/** The car faces right. */
function drawBody(pen: Pen, colour: string): void {
  box(pen, TRIM, [-2.08, -0.94, 4.3, 1.88], [0.3, 0.62, 0.62, 0.3]);
  box(pen, colour, [-2.02, -0.88, 4.16, 1.76], [0.28, 0.6, 0.6, 0.28]);
  box(pen, 'rgb(255 255 255 / 16%)', [-1.9, -0.56, 3.9, 1.12], 0.4);
  box(pen, STRIPE, [-2.02, -0.16, 4.16, 0.32]);
  box(pen, GLASS, [-1.4, -0.7, 2.35, 1.4], [0.3, 0.5, 0.5, 0.3]);
  box(pen, 'rgb(160 205 255 / 35%)', [0.42, -0.52, 0.3, 0.6], 0.14);
  box(pen, colour, [-0.9, -0.57, 1.15, 1.14], 0.16);
  box(pen, STRIPE, [-0.9, -0.16, 1.15, 0.32]);
  box(pen, TRIM, [-2.25, -0.96, 0.42, 1.92], 0.06);
  for (const side of [-1, 1]) {
    box(pen, '#fff6c9', [1.78, side * 0.52 - 0.15, 0.2, 0.3], 0.09);
    box(pen, colour, [0.42, side * 1.02 - 0.11, 0.16, 0.22], 0.05);
    box(pen, colour, [-2.28, side * 0.92 - 0.06, 0.5, 0.12]);
  }
}

export const bodyTexture = (scene: Scene, colour: string): string =>
  paintTexture(scene, `car ${colour}`, 4.8, 2.4, (pen) => drawBody(pen, colour));

export const wheelTexture = (scene: Scene): string =>
  paintTexture(scene, 'wheel', 1, 0.5, (pen) => box(pen, '#101114', [-0.4, -0.18, 0.8, 0.36], 0.1));

export const shadowTexture = (scene: Scene): string =>
  paintTexture(scene, 'shadow', 5, 2.8, (pen) => {
    for (let inset = 0; inset < 0.5; inset += 0.1) {
      box(pen, 'rgb(0 0 0 / 9%)', [inset - 2.4, inset - 1.3, 4.8 - 2 * inset, 2.6 - 2 * inset], 0.8 - inset);
    }
  });

/** A little larger than the car, so that it shows as a shell when the two agree. */
export const ghostTexture = (scene: Scene, colour: string): string =>
  paintTexture(scene, `ghost ${colour}`, 5.4, 2.9, (pen) => {
    pen.globalAlpha = 0.4;
    box(pen, colour, [-2.5, -1.25, 5, 2.5], [0.4, 0.9, 0.9, 0.4]);
    pen.globalAlpha = 0.85;
    pen.strokeStyle = 'white';
    pen.lineWidth = 0.13;
    pen.stroke();
    box(pen, 'rgb(255 255 255 / 45%)', [0.3, -0.7, 0.6, 1.4], [0.05, 0.5, 0.5, 0.05]);
  });

/** Picks the player's own car out from the pack. */
export const pointerTexture = (scene: Scene): string =>
  paintTexture(scene, 'pointer', 8, 2.4, (pen) => {
    pen.fillStyle = 'rgb(255 255 255 / 85%)';
    pen.fill(new Path2D('M3.8 0 2.8 .8 3.1 0 2.8 -.8Z'));
  });
