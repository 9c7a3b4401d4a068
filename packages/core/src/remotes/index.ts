// The kernel. It takes each snapshot through these stages, and imports no predictor, convergence or other default:
//
//   validate -> timing -> teleport detector -> playback -> pose
//
// `kernel.ts` keeps the table of entities and validates; `entity.ts` runs the rest for one of them. Timing is in
// `../timing`. A playback (`playback.ts`) turns timed snapshots into a pose for any instant. There are two:
//
//   prediction/                     estimate -> predictor -> delay -> timeout -> convergence, with `rotation/` beside
//   ../predictors/interpolation/    a tracker that draws the past, and nothing else
//
// `../presets.ts` puts the defaults in, to make `createRemotes` and `createInterpolator`.
export { createKernel } from './kernel.js';
export { createPredictingKernel } from './prediction/index.js';
