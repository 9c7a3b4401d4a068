import { Sprite, SpriteMaterial } from 'three';
import { drawTexture } from '../shapes.js';

const [WIDTH, HEIGHT] = [320, 48];
/** The tag's height, as a share of its distance from the camera. */
const SIZE = 0.042;

/** A label that stays the same size on screen. */
export function createNameTag(text: string, colour: string): Sprite {
  const map = drawTexture(WIDTH, HEIGHT, (pen) => {
    pen.font = '600 30px system-ui, sans-serif';
    const textWidth = Math.min(pen.measureText(text).width, WIDTH - 56);
    const left = (WIDTH - textWidth - 52) / 2;
    pen.fillStyle = 'rgb(16 20 32 / 72%)';
    pen.beginPath();
    pen.roundRect(left, 2, textWidth + 52, HEIGHT - 4, 22);
    pen.fill();
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(left + 21, HEIGHT / 2, 9, 0, 2 * Math.PI);
    pen.fill();
    pen.fillStyle = 'white';
    pen.fillText(text, left + 37, 35, textWidth);
  });
  const tag = new Sprite(new SpriteMaterial({ map, sizeAttenuation: false, depthWrite: false, fog: false }));
  tag.scale.set((SIZE * WIDTH) / HEIGHT, SIZE, 1);
  tag.center.set(0.5, 0);
  tag.position.y = 1.8;
  return tag;
}
