import type { Track } from '@ghostline/race-kit';
import { GameObjects, type Scene } from 'phaser';
import { DEPTH } from '../depths.js';
import { PIXELS_PER_METRE, toPixels, toRotation } from '../units.js';

const LAMPS = 3;
/** In ms. */
const GREEN_FOR = 2500;

/** The gantry over the start line. Its parts are in metres, with +x along the road. */
export class StartLights extends GameObjects.Container {
  private readonly lamps: GameObjects.Arc[];

  constructor(scene: Scene, { stations: [start], width }: Track) {
    super(scene);
    const { add } = scene;
    const span = width + 5;
    this.lamps = Array.from({ length: LAMPS }, (_, i) => add.circle(3, (i - 1) * 1.4, 0.5));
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

  /** Lights one red lamp a second, and then all in green. */
  show(msToStart: number): void {
    const lit = LAMPS - Math.floor(msToStart / 1000);
    for (const [i, lamp] of this.lamps.entries()) {
      if (msToStart > 0) lamp.setFillStyle(i < lit ? 0xff2b2b : 0x3a3c44);
      else lamp.setFillStyle(msToStart > -GREEN_FOR ? 0x35f06a : 0x3a3c44);
    }
  }
}
