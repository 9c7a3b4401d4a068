import type { OwnCar, Point } from '@ghostline/race-kit';
import type { ScreenPoint } from '@ghostline/race-kit/hud';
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

  /** What is high is put a little up the screen, so that a name clears its car. */
  toScreen(position: Point & { y: number }): ScreenPoint {
    const { x, y } = toPixels({ x: position.x, z: position.z - Math.max(0, position.y - 1) * 3 });
    const scale = this.camera.scene.scale.parentSize.width / this.view.width;
    return { x: (x - this.view.x) * scale, y: (y - this.view.y) * scale };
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
