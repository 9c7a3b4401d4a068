// The scenes that `<LiveDemo scene="…" />` can show, by name. `scene.ts` says what one holds.
import { createCar } from '../car.js';
import type { Mover } from '../mover.js';
import { CONVERGENCE_SCENES } from './convergences.js';
import { FRONT_PAGE_SCENES } from './front-page.js';
import { PREDICTOR_SCENES } from './predictors.js';
import { type Scene, TRACK } from './scene.js';
import { SENDING_SCENES } from './sending.js';
import { SYNC_SCENES } from './sync.js';

export const SCENES: Record<string, Scene> = {
  ...FRONT_PAGE_SCENES,
  ...PREDICTOR_SCENES,
  ...CONVERGENCE_SCENES,
  ...SENDING_SCENES,
  ...SYNC_SCENES,
};

export const moverOf = (scene: Scene): Mover => scene.createMover?.() ?? createCar(TRACK, 'ace');
