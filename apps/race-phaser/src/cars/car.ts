import type { CarInfo } from '@ghostline/race-kit';
import { HALF_AXLE, HALF_WHEELBASE, STEERING_LOCK } from '@ghostline/race-kit/art';
import { GameObjects, type Scene } from 'phaser';
import { DEPTH } from '../depths.js';
import { DETAIL } from '../paint.js';
import { PIXELS_PER_METRE } from '../units.js';
import { bodyTexture, pointerTexture, shadowTexture, wheelTexture } from './textures.js';

/** How far the shadow falls, down and to the right, in metres. */
const SHADOW = 0.4;

/** A car. Others set its position and rotation; it moves only its own parts. */
export class Car extends GameObjects.Container {
  readonly info: Pick<CarInfo, 'id' | 'colour'>;
  private readonly shadow: GameObjects.Image;
  private readonly frontWheels: GameObjects.Image[];

  constructor(scene: Scene, { id, colour }: CarInfo) {
    super(scene);
    this.info = { id, colour };
    this.shadow = this.addPart(shadowTexture(scene));
    const axle = (x: number): GameObjects.Image[] =>
      [-HALF_AXLE, HALF_AXLE].map((y) => this.addPart(wheelTexture(scene), x, y));
    axle(-HALF_WHEELBASE);
    this.frontWheels = axle(HALF_WHEELBASE);
    this.addPart(bodyTexture(scene, colour));
    scene.add.existing(this.setName(`car ${id}`).setDepth(DEPTH.car));
  }

  markAsOwn(): this {
    this.addPart(pointerTexture(this.scene));
    return this;
  }

  /** Turns the wheels, for steering from −1 (left) to 1, and keeps the shadow away from the sun. */
  animate(steer: number): void {
    for (const wheel of this.frontWheels) wheel.setRotation(steer * STEERING_LOCK);
    const away = Math.PI / 4 - this.rotation;
    this.shadow.setPosition(Math.cos(away) * SHADOW * PIXELS_PER_METRE, Math.sin(away) * SHADOW * PIXELS_PER_METRE);
  }

  private addPart(texture: string, x = 0, y = 0): GameObjects.Image {
    const part = new GameObjects.Image(this.scene, x * PIXELS_PER_METRE, y * PIXELS_PER_METRE, texture);
    this.add(part.setScale(PIXELS_PER_METRE / DETAIL));
    return part;
  }
}
