import type { Vec3 } from '@ghostline/core';
import { distance } from '../maths.js';
import type { Frame } from './types.js';

function distanceToSegment(point: Vec3, from: Vec3, to: Vec3): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const dz = to.z - from.z;
  const px = point.x - from.x;
  const py = point.y - from.y;
  const pz = point.z - from.z;
  const along = Math.max(0, Math.min(1, (px * dx + py * dy + pz * dz) / (dx * dx + dy * dy + dz * dz) || 0));
  return Math.sqrt((px - along * dx) ** 2 + (py - along * dy) ** 2 + (pz - along * dz) ** 2);
}

/** Gives the distance of a frame's drawn position from the true path, within `reach` frames before and after it. */
export function distanceFromPath(frames: readonly Frame[], reach: number): (index: number) => number {
  const travelled = new Float64Array(frames.length);
  for (let i = 1; i < frames.length; i++)
    travelled[i] = travelled[i - 1] + distance(frames[i].truth, frames[i - 1].truth);

  return (index: number): number => {
    const { drawn, truth } = frames[index];
    const last = Math.min(frames.length - 1, index + reach);
    let least = distance(drawn, truth);
    for (let i = Math.max(0, index - reach) + 1; i <= last; i++) {
      const from = frames[i - 1];
      const to = frames[i];
      const gap = distance(drawn, to.truth);
      // The line across a teleport is no part of the path.
      least = Math.min(
        least,
        from.teleporting && to.teleporting ? gap : distanceToSegment(drawn, from.truth, to.truth),
      );
      // The path cannot come nearer than `least` before it has run the difference.
      const tooFarUntil = travelled[i] + gap - least;
      while (i < last && travelled[i + 1] <= tooFarUntil) i++;
    }
    return least;
  };
}
