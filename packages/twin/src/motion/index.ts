// A ready-made twin, for a server that has players' positions and velocities but no model of its game.
// `forecaster.ts` runs core's default predictor for one player. `features.ts` describes its forecast to a network, whose
// answer `correction.ts` adds to it, as far as `corrector.ts` finds that it helps. `motion-twin.ts` runs them for
// every player.
export { createMotionTwin, type MotionTwinOptions } from './motion-twin.js';
