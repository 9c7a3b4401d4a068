// Turns a guide into forecasts: each gap adds a term that fades in its own way, with a weight fitted to the entity.

import { NEXT_MOVE, startFrame } from './gaps.js';
import type { Guide } from './guide.js';
import { alignFrame, frame, Probe, probe } from './probe.js';
import { gaps, Table, Term, terms } from './terms.js';

/** All in seconds: how long a gap lasts in acceleration, and in climb. In half of that it shows whether it is a passing one. */
const ACCELERATION_LIFE = 0.5;
const CLIMB_LIFE = 0.6;
/** The share of the speed that a weight of 1 on the steady term stands for. */
const STEADY_SHARE = 0.15;
/** A shift along the guide of fewer seconds than this is as good as straight. */
const STRAIGHT_SHIFT = 0.02;

/** For a guide's variants: the distance that a unit gap in velocity has built up on each axis, in the latest forecast. */
export const carried = new Float64Array(3);

/** Moves the probe to the forecast for its time. `gaps` must be this guide's. */
export function forecast(guide: Guide, weights: Float32Array): void {
  const t = probe[Probe.Time];
  guide.sample();
  alignFrame();
  const { lineLife, paceLife } = guide;
  const speed = probe[Probe.Speed];
  const lineLeft = Math.exp(-t / lineLife);
  const accelerationLeft = Math.exp(t * (-1 / ACCELERATION_LIFE));
  const climbLeft = Math.exp(t * (-1 / CLIMB_LIFE));
  const briefly = (CLIMB_LIFE / 2) * (1 - climbLeft * climbLeft);

  for (let axis = 0; axis < 3; axis++) {
    // A gap in velocity lasts for `life`, and what it builds up counts `k` times. Along, it is a share of the guide's
    // speed, so the ground gained shrinks in a slow corner.
    const life = axis === 2 ? CLIMB_LIFE : axis === 1 ? 0.7 * lineLife : paceLife;
    const left = axis === 2 ? climbLeft : Math.exp(-t / life);
    const k = axis ? lineLeft : Math.max(0.3, Math.min(speed / gaps[Table.GuideSpeed], 1.15)) || 0;
    const built = k * life * (1 - left);
    const both = (life * ACCELERATION_LIFE) / (life + ACCELERATION_LIFE);
    const gained = ACCELERATION_LIFE * (built - k * both * (1 - left * accelerationLeft));
    const brief = k * briefly;
    carried[axis] = built;
    terms[Term.Velocity + axis] = gaps[Term.Velocity + axis] * built;
    terms[Term.Acceleration + axis] = gaps[Term.Acceleration + axis] * gained;
    terms[Term.Trend + axis] = gaps[Term.Trend + axis] * gained;
    terms[Term.Chord + axis] = gaps[Term.Chord + axis] * brief;
    terms[Term.Offset + axis] = gaps[Term.Offset + axis] * (1 - lineLeft);
    terms[Term.Early + axis] = gaps[Term.Early + axis] * (built - brief);
    terms[Term.Sideways + axis] = gaps[Term.Sideways + axis] * (built - brief);
  }
  terms[Term.Offset] = STEADY_SHARE * gaps[Table.GuideSpeed] * (t - ACCELERATION_LIFE * (1 - accelerationLeft));
  terms[Term.Inside] = 0;
  guide.vary();
  let ahead = 0;
  let aside = 0;
  let aloft = 0;
  for (let at = 0; at < Table.Size; at += 3) {
    ahead += weights[at] * terms[at];
    aside += weights[at + 1] * terms[at + 1];
    aloft += weights[at + 2] * terms[at + 2];
  }

  // The sideways offset times the angle turned, in two stretches: the first offset fades as the forecast one builds.
  const turn = Math.atan2(
    frame[0] * startFrame[3] + frame[1] * startFrame[4] + frame[2] * startFrame[5],
    frame[0] * startFrame[0] + frame[1] * startFrame[1] + frame[2] * startFrame[2],
  );
  const first = t > NEXT_MOVE ? gaps[Table.FirstTurn] : turn;
  const halfLeft = Math.sqrt(lineLeft);
  const firstLeft = t > NEXT_MOVE ? Math.exp((-0.5 * NEXT_MOVE) / lineLife) : halfLeft;
  terms[Term.Inside] =
    gaps[Term.Offset + 1] * firstLeft * (first + (turn - first) * halfLeft) +
    aside * (0.4 * first + 0.7 * (turn - first));
  terms[Table.Sums] = ahead + weights[Term.Inside] * terms[Term.Inside];
  terms[Table.Sums + 1] = aside;
  terms[Table.Sums + 2] = aloft;

  // Ground gained or lost is time on the guide, so that it bends with the corner.
  const shift = speed > 0 ? Math.max(-Math.abs(t), Math.min(terms[Table.Sums] / speed, 2 * Math.abs(t))) : 0;
  let along = gaps[Term.Offset] * lineLeft;
  terms[Table.Sums] = shift * speed;
  if (Math.abs(shift) > STRAIGHT_SHIFT) {
    probe[Probe.Time] = t + shift;
    guide.sample();
    alignFrame();
  } else along += terms[Table.Sums];
  const across = gaps[Term.Offset + 1] * lineLeft + aside;
  const above = gaps[Term.Offset + 2] * lineLeft + aloft;
  for (let i = 0; i < 3; i++) probe[Probe.X + i] += frame[i] * along + frame[i + 3] * across + frame[i + 6] * above;
}
