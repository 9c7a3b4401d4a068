import type { Pose } from '@ghostline/phaser';
import type { CarData, CarInfo, TruePose } from '@ghostline/race-kit';
import { SEE_THROUGH_OPACITY, twinLabel } from '@ghostline/race-kit/art';
import type { GameObjects, Scene } from 'phaser';
import { DEPTH } from '../depths.js';
import { DETAIL } from '../paint.js';
import { PIXELS_PER_METRE, toPixels, toRotation } from '../units.js';
import { Car } from './car.js';
import { ghostTexture } from './textures.js';

/** From the middle of a car to the edge of its name, in pixels. */
const TAG_GAP = 2.3 * PIXELS_PER_METRE;

function addTag(scene: Scene, text: string): GameObjects.Text {
  const style = { fontFamily: 'system-ui, sans-serif', fontSize: 12, fontStyle: '600', resolution: 2 };
  return scene.add.text(0, 0, text, style).setStroke('#141a2b', 3).setDepth(DEPTH.tag).setVisible(false);
}

/** Another driver: their car with its name, and the ghost of where it truly is. */
export class Rival {
  readonly car: Car;
  /** Sideways speed, in m/s. */
  slip = 0;
  private readonly tag: GameObjects.Text;
  private readonly ghost: GameObjects.Image;
  private readonly ghostTag: GameObjects.Text;

  constructor(
    scene: Scene,
    private readonly info: CarInfo,
  ) {
    this.car = new Car(scene, info);
    this.tag = addTag(scene, info.name).setOrigin(0.5, 1);
    this.ghost = scene.add.image(0, 0, ghostTexture(scene, info.colour)).setName(`ghost ${info.id}`);
    this.ghost.setScale(PIXELS_PER_METRE / DETAIL).setDepth(DEPTH.ghost);
    this.ghostTag = addTag(scene, `${info.name}, last known`).setOrigin(0.5, 0).setAlpha(0.7);
  }

  /** Brings to life a car that the plugin has placed. */
  animate(pose: Pose<CarData> | undefined, labelScale: number): void {
    const { car, tag } = this;
    car.visible = tag.visible = pose !== undefined;
    if (!pose) return;
    car.setAlpha(pose.data?.seeThrough ? SEE_THROUGH_OPACITY : 1).animate(pose.data?.steer ?? 0);
    const { velocity, angle } = pose;
    this.slip = Math.abs(velocity.y * Math.cos(angle) - velocity.x * Math.sin(angle)) / PIXELS_PER_METRE;
    tag.setText(pose.data?.twin ? twinLabel(this.info.name) : this.info.name);
    tag.setPosition(car.x, car.y - TAG_GAP).setScale(labelScale);
    tag.setAlpha(pose.status === 'stale' ? 0.5 : 1);
  }

  showTruth(truth: TruePose | undefined, labelScale: number): void {
    const { ghost, ghostTag } = this;
    ghost.setVisible(truth !== undefined);
    // Another player has not yet driven the instant that is drawn here, so their ghost trails.
    ghostTag.setVisible(truth !== undefined && truth.age > 100);
    if (!truth) return;
    ghost.copyPosition(toPixels(truth.position)).setRotation(toRotation(truth.heading));
    ghostTag.setPosition(ghost.x, ghost.y + TAG_GAP).setScale(labelScale);
  }

  destroy(): void {
    for (const part of [this.car, this.tag, this.ghost, this.ghostTag]) part.destroy();
  }
}
