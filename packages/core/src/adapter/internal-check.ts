// Option checks for Ghostline's own packages. No promise: these may change in any release.
export { checkOptions, demand } from '../check.js';
export { checkBindOptions } from './bindings.js';
export { CURVE_RULES } from './curve.js';
