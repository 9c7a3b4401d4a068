import type { OwnCar } from '@ghostline/race-kit';
import { type Cameras, Geom, Math as Maths } from 'phaser';
import { PIXELS_PER_METRE, toPixels, toRotation } from './units.js';

/** The side, in metres, of a square with the area of the view: at rest, and at top speed. */
const [NEAR, FAR] = [62, 88];
/** In m/s. */
const TOP_SPEED = 45;
/** How far the view leads the car at top speed, as a share of its size. */
const LEAD = 0.22;

/** Follows the player's car from above, with north up as on the map. At speed it draws back and looks ahead. */
export class ChaseCamera {
  /** What this frame will show. The camera's own `worldView` is known only after rendering. */
  readonly view = new Geom.Rectangle();
  private readonly lead = new Maths.Vector2();
  private readonly wanted = new Maths.Vector2();
  private pace = 0;
  private resets: number | undefined;

  constructor(private readonly camera: Cameras.Scene2D.Camera) {}

  /** The scale at which one pixel of a label covers one CSS pixel. */
  get labelScale(): number {
    return this.camera.width / innerWidth / this.camera.zoom;
  }

  follow({ position, heading, speed, resets }: OwnCar, seconds: number): void {
    const { camera, lead, view } = this;
    const pace = Math.min(Math.abs(speed) / TOP_SPEED, 1);
    const ease = (rate: number): number => (resets === this.resets ? 1 - Math.exp(-rate * seconds) : 1);
    this.pace = Maths.Linear(this.pace, pace, ease(0.8));
    lead.lerp(this.wanted.setToPolar(toRotation(heading), Math.sign(speed) * pace * LEAD), ease(2.5));
    this.resets = resets;

    const zoom = Math.sqrt(camera.width * camera.height) / (Maths.Linear(NEAR, FAR, this.pace) * PIXELS_PER_METRE);
    const { x, y } = toPixels(position);
    view.setSize(camera.width / zoom, camera.height / zoom);
    Geom.Rectangle.CenterOn(view, x + lead.x * view.width, y + lead.y * view.height);
    camera.setZoom(zoom).centerOn(view.centerX, view.centerY);
  }
}
