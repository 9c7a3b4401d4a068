import { clamp } from '../../math/scalar.js';
import { cross, dot, load, normalize, reject, store, vec3 } from '../../math/vector.js';
import type { Guide } from './guide.js';
import { Now } from './places.js';
import { direction, middleOf, normal, position } from './present.js';
import { frame, Probe, probe, resolve } from './probe.js';
import { byTerm, LOOSE_DOUBTS, Term, terms } from './terms.js';
import { work } from './workspace.js';

const STRAIGHT = Term.Variants;
const CIRCLE = Term.Variants + 3;
const USUAL_SPEED = Term.Variants + 6;
const PRIORS = byTerm({
  [Term.Velocity]: [1, 1, 0.7],
  [Term.Acceleration]: [0.5, 0.5, 0.2],
  [Term.Trend]: [0.2],
  [STRAIGHT]: [0.2, 0.1],
  [CIRCLE]: [0, -0.2],
  [USUAL_SPEED]: [0.2],
});

/** A turn is taken to die away over this many seconds; one variant holds it for ever. */
const TURN_LIFE = 1.2;
const FASTEST_TURN = 4;

/** The entity's position, its direction and the one to its side, then its speed and its turn in radians per second. */
const turning = new Float64Array(11);
const AHEAD = 3;
const SIDE = 6;
const PACE = 9;
const TURN = 10;

const variants = new Float64Array(6);
const before = vec3();
const now = vec3();
const other = vec3();

function sample(): void {
  const t = probe[Probe.Time];
  // Once the turn has died away, the rest is straight.
  const span = Math.min(t, 3 * TURN_LIFE);
  const turn = turning[TURN];
  // Simpson's rule, which needs an even number of steps.
  const steps = Math.abs(span * turn) < 0.6 && span < TURN_LIFE ? 2 : 4;
  const fade = t > 0 ? Math.exp(-span / steps / TURN_LIFE) : 1;
  let step = turn * (t > 0 ? TURN_LIFE * (1 - fade) : span / steps);
  let angle = 0;
  let cosine = 1;
  let sine = 0;
  let along = 1;
  let across = 0;
  for (let i = 1; i <= steps; i++) {
    angle += step;
    step *= fade;
    // Twice the double-angle formulas, from a short series for the tangent of a quarter.
    const quarter = angle * 0.25;
    const tangent = quarter + quarter * quarter * quarter * (1 / 3 + quarter * quarter * 0.15);
    const k = 2 / (1 + tangent * tangent);
    sine = 2 * k * tangent * (k - 1);
    cosine = 2 * (k - 1) * (k - 1) - 1;
    const weight = i === steps ? 1 : 2 + 2 * (i & 1);
    along += weight * cosine;
    across += weight * sine;
  }
  const share = span / (3 * steps);
  along = along * share + (t - span) * cosine;
  across = across * share + (t - span) * sine;
  for (let i = 0; i < 3; i++) {
    const ahead = turning[AHEAD + i] * turning[PACE];
    const side = turning[SIDE + i] * turning[PACE];
    probe[Probe.X + i] = turning[i] + ahead * along + side * across;
    probe[Probe.Vx + i] = ahead * cosine + side * sine;
  }
}

function recall(): void {
  store(turning, 0, position);
  store(turning, AHEAD, direction);
  normalize(other, cross(other, normal, direction));
  store(turning, SIDE, other);
  turning[PACE] = work[Now.Speed];
  const seconds = middleOf(Now.Latest) - middleOf(Now.Last);
  const sine = dot(cross(other, load(before, work, Now.Last), load(now, work, Now.Latest)), normal);
  const cosine = dot(reject(other, before, normal), now);
  // An about-turn within one step is a bounce or a change of mind, and says nothing of the next step.
  turning[TURN] =
    seconds > 0 && cosine > 0 ? clamp(Math.atan(sine / cosine) / seconds, -FASTEST_TURN, FASTEST_TURN) : 0;
}

/** No turn at all; a turn that lasts; and a return to the usual speed. */
function vary(): void {
  const t = probe[Probe.Time];
  const speed = turning[PACE];
  const turn = turning[TURN];
  const isStraight = Math.abs(turn * t) < 1e-6;
  const along = isStraight ? t : Math.sin(turn * t) / turn;
  const across = isStraight ? 0 : (1 - Math.cos(turn * t)) / turn;
  const regained = Math.min(work[Now.TypicalSpeed] / speed - 1, 1) * (t - 2 + 2 * Math.exp(-t / 2));
  for (let i = 0; i < 3; i++) {
    const back = turning[i] - probe[Probe.X + i];
    variants[i] = back + turning[AHEAD + i] * speed * t;
    variants[i + 3] = back + (turning[AHEAD + i] * along + turning[SIDE + i] * across) * speed;
  }
  resolve(frame, variants, 0, terms, STRAIGHT);
  resolve(frame, variants, 3, terms, CIRCLE);
  terms[USUAL_SPEED] = probe[Probe.Speed] * regained;
  terms[USUAL_SPEED + 1] = terms[USUAL_SPEED + 2] = 0;
}

/** Reckons from the last snapshots alone: the entity carries on round its present turn. */
export const turnGuide: Guide = {
  name: 'reckoning',
  promise: 1,
  loyalty: 0,
  horizon: 1500,
  priors: PRIORS,
  doubts: LOOSE_DOUBTS,
  paceLife: 1e3,
  lineLife: 1e3,
  prepare(): number {
    recall();
    return 1;
  },
  recall,
  sample,
  vary,
};
