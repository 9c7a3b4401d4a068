// Training of the default predictor, for Ghostline's own use. No promise: these may change in any release.
export { Examples } from './examples.js';
export { fit } from './fit.js';
export { gather, type Scenario } from './gather.js';
