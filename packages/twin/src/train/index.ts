// Trains an engine's network on recordings (`recordings.ts`). `train.ts` runs the rounds: in each, `lesson.ts` collects
// examples from the network's own roll-outs, so that it learns to recover from its own drift, and `learner.ts` fits
// them with jax-js. `evaluate.ts` scores a whole model on simulated outages. `motion.ts` trains a motion twin's
// correction, which needs no roll-outs.
export { type EvaluationOptions, evaluate } from './evaluate.js';
export type { Lesson } from './lesson.js';
export { type MotionTrainingOptions, trainMotion } from './motion.js';
export { type HoldOut, type Recording, splitRecordings } from './recordings.js';
export { type Progress, type TrainingOptions, trainEngine } from './train.js';
