// The kernel. It takes each snapshot through these stages, and imports no predictor, convergence or other default:
//
//   validate -> timing -> teleport detector -> playback -> parent's frame -> pose
//
// `kernel.ts` has the verbs, and validates. `entities.ts` is its table, and `lifetimes.ts` says when each entry begins
// and ends. For one entity, `stream.ts` takes snapshots through `../timing` to a playback, with `values.ts` and
// `data-queue.ts` beside it. In each frame `entity.ts` draws that, or the game's override; `rider.ts` carries it on its
// parent, and `handover.ts` hides a change of either.
//
// A playback (`playback.ts`) turns timed snapshots into a pose for any instant. There are two:
//
//   prediction/                     estimate -> predictor -> delay -> timeout -> convergence, with `rotation/` beside
//   ../predictors/interpolation/    a tracker that draws the past, and nothing else
//
// `../presets.ts` puts the defaults in, to make `createRemotes` and `createInterpolator`.
export { createKernel } from './kernel.js';
export { createPredictingKernel } from './prediction/index.js';
