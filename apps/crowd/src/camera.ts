import type { Vec3 } from '@ghostline/core';
import { angleOf, LANES, origin, trackPoint } from './track.js';

export const LENS = { fov: Math.PI / 4, near: 4, far: 5000 };

export interface Shot {
  eye: Vec3;
  target: Vec3;
}

const stillness = matchMedia('(prefers-reduced-motion: reduce)');

/** Circles the whole track, from further off on a narrow screen. */
function above(time: number, aspect: number): Shot {
  const angle = 0.9 + (stillness.matches ? 0 : time / 40_000);
  const distance = 1150 / Math.min(aspect, 1.3);
  const [x, z] = [Math.cos(angle), Math.sin(angle)];
  return {
    eye: { x: 0.82 * distance * x, y: 0.68 * distance, z: 0.82 * distance * z },
    target: { x: 120 * x, y: 0, z: 120 * z },
  };
}

function chase(time: number): Shot {
  const angle = angleOf(LANES / 2 + 2, time);
  return { eye: { ...trackPoint(angle - 0.16, 0, origin()), y: 26 }, target: trackPoint(angle, 0, origin()) };
}

export const CAMERAS: Record<string, (time: number, aspect: number) => Shot> = { above, chase };
