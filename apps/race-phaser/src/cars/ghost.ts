import type { CarInfo, TruePose } from '@ghostline/race-kit';
import { GameObjects, type Scene } from 'phaser';
import { DEPTH } from '../depths.js';
import { DETAIL } from '../paint.js';
import { PIXELS_PER_METRE, toPixels, toRotation } from '../units.js';
import { ghostTexture } from './textures.js';

/** A see-through car: where a rival truly is, or the player's own twin. */
export class Ghost extends GameObjects.Image {
  constructor(scene: Scene, { id, colour }: CarInfo) {
    super(scene, 0, 0, ghostTexture(scene, colour));
    this.setName(`ghost ${id}`).setScale(PIXELS_PER_METRE / DETAIL);
    scene.add.existing(this.setDepth(DEPTH.ghost));
  }

  show(pose: TruePose | undefined): void {
    this.setVisible(pose !== undefined);
    if (pose) this.copyPosition(toPixels(pose.position)).setRotation(toRotation(pose.heading));
  }
}
