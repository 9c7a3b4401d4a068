// What training needs to know of the predictor. No promise: these may change in any release.
export { type AdaptiveConstants, adaptiveWith } from '../../../convergence/adaptive.js';
export { COEFFICIENT_SCALE, GATE_SCALE } from '../forecast/forecast.js';
export { decodeWeights, encodeWeights, LAYERS, MOST_STEPS, WEIGHT_STEP, writeModel } from '../network/model.js';
export { SHIPPED_WEIGHTS } from '../network/shipped-weights.js';
export { createExampleTracker, EXAMPLE_PARTS, type Example, type ExampleTracker } from './examples.js';
