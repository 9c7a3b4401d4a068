import type { Axis } from '../maths.js';

const named = (axis: Axis, ...stems: string[]): string[] => stems.flatMap((stem) => [stem + axis, axis + stem]);
const position = (axis: Axis): string[] => [axis, ...named(axis, 'pos', 'position', 'p', 'world', 'location', 'coord')];
const velocity = (axis: Axis): string[] => named(axis, 'v', 'vel', 'velocity');

export const POSITION_NAMES = { x: position('x'), y: position('y'), z: position('z') };
export const VELOCITY_NAMES = { vx: velocity('x'), vy: velocity('y'), vz: velocity('z') };
export const TIME_NAMES = ['t', 'time', 'timestamp', 'elapsed', 'elapsedtime', 'timems', 'seconds', 'ms'];

/** Any two axes make a plane. */
export const hasPlane = (has: (axis: Axis) => boolean): boolean => +has('x') + +has('y') + +has('z') >= 2;
