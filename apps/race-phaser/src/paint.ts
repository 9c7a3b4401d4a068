import type { Scene } from 'phaser';

export type Pen = CanvasRenderingContext2D;

/** Texture pixels to a metre, for things that move. It is above the world's, to stay sharp on a dense screen. */
export const DETAIL = 24;

/** Makes a texture of this size in metres, unless it exists, and gives its key. `draw` has the origin in the middle. */
export function paintTexture(
  scene: Scene,
  key: string,
  length: number,
  width: number,
  draw: (pen: Pen) => void,
): string {
  if (scene.textures.exists(key)) return key;
  const texture = scene.textures.createCanvas(key, Math.ceil(length * DETAIL), Math.ceil(width * DETAIL));
  if (!texture) return key;
  texture.context.setTransform(DETAIL, 0, 0, DETAIL, texture.width / 2, texture.height / 2);
  draw(texture.context);
  texture.refresh();
  return key;
}

export function box(pen: Pen, colour: string, [x, y, width, height]: number[], radius: number | number[] = 0): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

export function disc(pen: Pen, colour: string, x: number, y: number, radius: number): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}
