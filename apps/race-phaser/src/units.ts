// The race is in metres on the x-z plane. Seen from above, +x is to the right and +z is down, so nothing is mirrored.
import type { Point, ToWorld } from '@ghostline/race-kit';

export const PIXELS_PER_METRE = 16;

export const toPixels = ({ x, z }: Point): { x: number; y: number } => ({
  x: x * PIXELS_PER_METRE,
  y: z * PIXELS_PER_METRE,
});

/** As the plugin holds positions and velocities. */
export const toWorld: ToWorld = (point) => ({ ...toPixels(point), z: 0 });

export const toMetres = ({ x, y }: { x: number; y: number }): Point & { y: number } => ({
  x: x / PIXELS_PER_METRE,
  y: 0,
  z: y / PIXELS_PER_METRE,
});

/** A heading is 0 down the screen and grows to the left. Phaser's rotation is 0 to the right and grows clockwise. */
export const toRotation = (heading: number): number => Math.PI / 2 - heading;
