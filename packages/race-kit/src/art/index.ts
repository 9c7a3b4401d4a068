export * from './car.js';
export * from './chase-view.js';
export * from './graphics.js';
export * from './ground.js';
export * from './parts.js';
export * from './pictures.js';
export * from './scenery.js';
