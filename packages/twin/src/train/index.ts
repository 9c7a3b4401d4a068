export { type EvaluationOptions, evaluate } from './evaluate.js';
export type { Lesson } from './lesson.js';
export { type HoldOut, type Recording, splitRecordings } from './recordings.js';
export { type Progress, type TrainingOptions, trainEngine } from './train.js';
