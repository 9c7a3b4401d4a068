// The trajectory is a spline through knots, of which one piece is held. A parabola through three knots about the lead
// lasts until the next snapshot is due. Catmull-Rom pieces go on from its ends, and are made only if they are asked for.

import type { Motion } from '../predictor.js';
import { KNOT, knots, placeKnots } from './knots.js';
import { SMOOTHING_LAG } from './notes.js';
import type { Panel } from './panel.js';
import { Now, Piece } from './places.js';
import { work } from './workspace.js';

/** Knots are about a quarter of the lead apart, within these seconds: old data knows no fine detail. */
const FINEST_STEP = 0.09;
const COARSEST_STEP = 0.3;
/** In seconds, and longer than any other piece. */
const HALT = 2;

/** The time to sample, in ms. V8 would allocate to pass it to a function. */
export const asked = new Float64Array(1);

/** Makes the piece that holds the time `asked`, or else the parabola, whose middle knot is then noted in `slot`. */
export function bake(panel: Panel, state: number[], isAsked: boolean, slot: number): void {
  const middle = work[Now.Lead] + SMOOTHING_LAG;
  // A whole number of steps, so that the snapshot itself is a knot.
  const steps = Math.max(1, Math.floor(middle / Math.max(FINEST_STEP, Math.min(work[Now.Lead] / 4, COARSEST_STEP))));
  const step = middle / steps;
  const piece = isAsked ? Math.floor((asked[0] - work[Now.Time]) / 1000 / step) - steps : 0;
  const isParabola = piece === -1 || piece === 0;
  // A piece next to the parabola needs all three of its knots, to leave at its slope.
  const first = isParabola || piece === 1 ? -1 : piece - 1;
  const count = isParabola ? 3 : piece === 1 || piece === -2 ? 5 : 4;
  for (let i = 0; i < count; i++) knots[i * KNOT] = (steps + first + i) * step;
  placeKnots(panel, count, slot);

  const from = isParabola ? 0 : ((piece - first) * KNOT) | 0;
  const begins = work[Now.Time] + knots[from] * 1000;
  // The memory may have changed since the piece before, which this one must meet all the same.
  const follows = piece > 0 && Math.abs(begins - state[Piece.Ends]) < 1;
  if (follows) moveOn(state);
  state[Piece.Begins] = begins;
  state[Piece.Ends] = state[Piece.Begins] + step * (isParabola ? 2000 : 1000);
  const perStep = 1 / step;
  for (let axis = 0; axis < 3; axis++) {
    const at = from + 1 + axis;
    const chord = knots[at + KNOT] - knots[at];
    const after = knots[at + 2 * KNOT] - knots[at + KNOT];
    const before = isParabola ? 2 * chord - after : knots[at] - knots[at - KNOT];
    let leaving = (before + chord) / 2;
    let arriving = (chord + after) / 2;
    if (piece === 1) leaving = 1.5 * before - (knots[at - KNOT] - knots[at - 2 * KNOT]) / 2;
    if (piece === -2) arriving = 1.5 * after - (knots[at + 3 * KNOT] - knots[at + 2 * KNOT]) / 2;
    const to = Piece.X + 4 * axis;
    if (follows) leaving = state[to + 1] * step;
    else state[to] = knots[at];
    const rise = knots[at + KNOT] - state[to];
    const twist = isParabola ? 0 : leaving + arriving - 2 * rise;
    state[to + 1] = leaving * perStep;
    state[to + 2] = (rise - leaving - twist) * perStep * perStep;
    state[to + 3] = twist * perStep * perStep * perStep;
  }
}

/** Makes the piece held begin where it ended, at the same position and velocity. */
function moveOn(state: number[]): void {
  const t = (state[Piece.Ends] - state[Piece.Begins]) / 1000;
  for (let at: number = Piece.X; at < Piece.Size; at += 4) {
    state[at] += t * (state[at + 1] + t * (state[at + 2] + t * state[at + 3]));
    state[at + 1] += t * (2 * state[at + 2] + 3 * t * state[at + 3]);
  }
  state[Piece.Begins] = state[Piece.Ends];
}

/** With nothing left to go by, goes on from the piece held, and slows to a halt. */
export function comeToRest(state: number[]): void {
  while (asked[0] >= state[Piece.Ends]) {
    const hasHalted = state[Piece.Ends] - state[Piece.Begins] > HALT * 900;
    moveOn(state);
    for (let at: number = Piece.X; at < Piece.Size; at += 4) {
      if (hasHalted) state[at + 1] = 0;
      state[at + 2] = -state[at + 1] / (2 * HALT);
      state[at + 3] = 0;
    }
    state[Piece.Ends] += hasHalted ? Infinity : HALT * 1000;
  }
}

export const holdsAsked = (state: number[]): boolean => asked[0] >= state[Piece.Begins] && asked[0] < state[Piece.Ends];

export function evaluate(state: number[], { position, velocity }: Motion): void {
  const t = (asked[0] - state[Piece.Begins]) * 0.001;
  position.x = state[Piece.X] + t * (state[Piece.X + 1] + t * (state[Piece.X + 2] + t * state[Piece.X + 3]));
  position.y = state[Piece.Y] + t * (state[Piece.Y + 1] + t * (state[Piece.Y + 2] + t * state[Piece.Y + 3]));
  position.z = state[Piece.Z] + t * (state[Piece.Z + 1] + t * (state[Piece.Z + 2] + t * state[Piece.Z + 3]));
  velocity.x = state[Piece.X + 1] + t * (2 * state[Piece.X + 2] + 3 * t * state[Piece.X + 3]);
  velocity.y = state[Piece.Y + 1] + t * (2 * state[Piece.Y + 2] + 3 * t * state[Piece.Y + 3]);
  velocity.z = state[Piece.Z + 1] + t * (2 * state[Piece.Z + 2] + 3 * t * state[Piece.Z + 3]);
}
