// Measures how far what was drawn lay from the truth, which is known only later. `true-path.ts` holds an entity's real
// positions, and `error-meter.ts` keeps each drawn sample until that path has passed its time.
export { type DrawnSample, ErrorMeter } from './error-meter.js';
export { TruePath, type TrueSample, type Truth } from './true-path.js';
