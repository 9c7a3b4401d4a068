import { drawNameTag } from '@ghostline/race-kit/art';
import { Sprite, SpriteMaterial } from 'three';
import { toTexture } from '../shapes.js';

/** The tag's height, as a share of its distance from the camera. */
const SIZE = 0.042;

/** A label that stays the same size on screen. */
export function createNameTag(text: string, colour: string): Sprite {
  const map = toTexture(drawNameTag(text, colour));
  const tag = new Sprite(new SpriteMaterial({ map, sizeAttenuation: false, depthWrite: false, fog: false }));
  tag.scale.set((SIZE * map.image.width) / map.image.height, SIZE, 1);
  tag.center.set(0.5, 0);
  tag.position.y = 1.8;
  return tag;
}
