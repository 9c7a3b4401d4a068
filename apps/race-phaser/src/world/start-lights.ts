import type { Track } from '@ghostline/race-kit';
import { lampColours } from '@ghostline/race-kit/art';
import { Display, GameObjects, type Scene } from 'phaser';
import { DEPTH } from '../depths.js';
import { PIXELS_PER_METRE, toPixels, toRotation } from '../units.js';

/** The gantry over the start line. Its parts are in metres, with +x along the road. */
export class StartLights extends GameObjects.Container {
  private readonly lamps: GameObjects.Arc[];

  constructor(scene: Scene, { stations: [start], width }: Track) {
    super(scene);
    const { add } = scene;
    const span = width + 5;
    this.lamps = [-1.4, 0, 1.4].map((side) => add.circle(3, side, 0.5));
    this.add([
      add.rectangle(3.7, 0, 0.8, span, 0x000000, 0.2),
      ...[-span / 2, span / 2].map((side) => add.rectangle(3, side, 1.4, 1.4, 0xe5484d)),
      add.rectangle(3, 0, 0.6, span, 0xdfe3ea),
      add.rectangle(3, 0, 1.5, 4.6, 0x141a2b),
      ...this.lamps,
    ]);
    this.copyPosition(toPixels(start)).setRotation(toRotation(start.heading));
    add.existing(this.setScale(PIXELS_PER_METRE).setDepth(DEPTH.gantry));
  }

  show(msToStart: number): void {
    for (const [i, colour] of lampColours(msToStart).entries()) {
      this.lamps[i].setFillStyle(Display.Color.HexStringToColor(colour).color);
    }
  }
}
