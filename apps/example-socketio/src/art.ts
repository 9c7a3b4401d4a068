import { GameObjects, type Scene } from 'phaser';
import { BLOCKS, HEIGHT, type Place, WIDTH } from './world.js';

export function drawVillage(scene: Scene): void {
  const pen = scene.add.graphics().fillStyle(0x2f5233).fillRect(0, 0, WIDTH, HEIGHT);
  for (const { x, y, width, height } of BLOCKS) pen.lineStyle(36, 0x5c5140).strokeRect(x, y, width, height);
}

/** A figure that stands at its position. */
export class Walker extends GameObjects.Container {
  private readonly feet: GameObjects.Arc[];

  constructor(scene: Scene, colour: number) {
    super(scene);
    this.feet = [-5, 5].map((x) => scene.add.circle(x, 0, 4, 0x14181d));
    this.add([...this.feet, scene.add.ellipse(0, -11, 20, 22, colour), scene.add.circle(0, -26, 7, 0xf2d3b3)]);
    scene.add.existing(this);
  }

  /** Moves the feet, if the figure is walking. */
  stride(velocity: Place, time: number): void {
    const swing = Math.hypot(velocity.x, velocity.y) > 20 ? 4 * Math.sin(time / 60) : 0;
    this.feet[0].y = swing;
    this.feet[1].y = -swing;
    this.depth = this.y;
  }
}
