import { HALF_AXLE, HALF_WHEELBASE } from '@ghostline/race-kit/art';
import { type GameObjects, Math as Maths, type Scene } from 'phaser';
import { DEPTH } from '../depths.js';
import { box, DETAIL, disc, paintTexture } from '../paint.js';
import { PIXELS_PER_METRE } from '../units.js';
import type { Car } from './car.js';

const MOST_MARKS = 400;
/** Metres that a car covers between marks, and beyond which it has jumped rather than driven. */
const [SHORTEST_MARK, LONGEST_MARK] = [0.9, 8];
const SCALE = PIXELS_PER_METRE / DETAIL;

const rearWheels = (car: Car): Maths.Vector2[] =>
  [-HALF_AXLE, HALF_AXLE].map((side) =>
    new Maths.Vector2(-HALF_WHEELBASE, side).scale(PIXELS_PER_METRE).rotate(car.rotation).add(car),
  );

/** Skid marks and dust. The newest marks take the place of the oldest. */
export class Trails {
  private readonly marks: GameObjects.Image[] = [];
  private readonly dust: GameObjects.Particles.ParticleEmitter;
  /** Where each car's rear wheels last marked the ground. */
  private readonly lastMarks = new WeakMap<Car, Maths.Vector2[]>();
  private count = 0;

  constructor(private readonly scene: Scene) {
    paintTexture(scene, 'mark', 1, 0.5, (pen) => box(pen, 'rgb(0 0 0 / 28%)', [-0.5, -0.15, 1, 0.3]));
    paintTexture(scene, 'puff', 2, 2, (pen) => disc(pen, '#d6c79a', 0, 0, 0.95));
    this.dust = scene.add.particles(0, 0, 'puff', {
      emitting: false,
      lifespan: 600,
      speed: { min: 5, max: 30 },
      scale: { start: 0.4 * SCALE, end: 1.4 * SCALE },
      alpha: { start: 0.4, end: 0 },
      maxAliveParticles: 60,
    });
    this.dust.setDepth(DEPTH.dust);
  }

  follow(car: Car, isSliding: boolean, isOffTrack: boolean): void {
    if (!isSliding && !isOffTrack) {
      this.lastMarks.delete(car);
      return;
    }
    const [before, now] = [this.lastMarks.get(car), rearWheels(car)];
    const metres = before ? before[0].distance(now[0]) / PIXELS_PER_METRE : Infinity;
    if (metres < SHORTEST_MARK) return;
    this.lastMarks.set(car, now);
    if (!before || metres > LONGEST_MARK) return;
    for (const [i, wheel] of now.entries()) {
      if (isOffTrack) this.dust.emitParticleAt(wheel.x, wheel.y);
      else this.mark(before[i], wheel);
    }
  }

  wipe(): void {
    for (const mark of this.marks) mark.setVisible(false);
  }

  private mark(from: Maths.Vector2, to: Maths.Vector2): void {
    const index = this.count++ % MOST_MARKS;
    this.marks[index] ??= this.scene.add.image(0, 0, 'mark').setOrigin(0, 0.5).setDepth(DEPTH.marks);
    const mark = this.marks[index].setVisible(true).copyPosition(from);
    mark.setRotation(Maths.Angle.BetweenPoints(from, to)).setScale(from.distance(to) / DETAIL, SCALE);
  }
}
