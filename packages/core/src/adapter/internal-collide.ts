// The engine-free part of colliding with a level. No promise: this may change in any release.
export { createCollide } from './collide.js';
export { type Grid, gridSweep } from './grid-sweep.js';
export { raySweep } from './ray-sweep.js';
