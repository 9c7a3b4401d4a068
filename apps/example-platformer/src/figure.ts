import * as Phaser from 'phaser';
import type { Skin } from './art.js';
import type { Look } from './messages.js';

/** A runner as it is drawn, with its stamina bar. Its position is between its feet. */
export class Figure extends Phaser.GameObjects.Container {
  private readonly image: Phaser.GameObjects.Image;
  private readonly bar: Phaser.GameObjects.Rectangle;

  constructor(
    scene: Phaser.Scene,
    private readonly skin: Skin,
  ) {
    super(scene);
    this.image = scene.add.image(0, 0, `${skin} stand`).setOrigin(0.5, 1);
    this.bar = scene.add.rectangle(-12, -35, 24, 3, 0xffe08a).setOrigin(0, 0.5);
    this.add([this.image, scene.add.rectangle(0, -35, 26, 5, 0x1d2038), this.bar]);
    scene.add.existing(this);
  }

  show({ action, facing }: Look, stamina: number): void {
    const frame = action === 'run' ? `run${Math.floor(this.scene.time.now / 110) % 2}` : action;
    this.image.setTexture(`${this.skin} ${frame}`).setFlipX(facing < 0);
    this.bar.scaleX = stamina / 100;
  }
}
