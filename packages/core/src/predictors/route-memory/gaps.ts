// How an entity differs from a guide at its newest snapshot, on the guide's own axes.

import type { Guide } from './guide.js';
import { Now, Reading, Standing } from './places.js';
import { isLeadShort, position, velocity } from './present.js';
import { alignFrame, frame, Probe, probe, resolve } from './probe.js';
import { gaps, Table, Term } from './terms.js';
import { work } from './workspace.js';

/** All in seconds. The guide's next move is read this far ahead. */
export const NEXT_MOVE = 0.7;
/** A gap in acceleration will have built up about this much more gap in velocity before it is over. */
const BUILD_UP = 0.3;
const USUAL_LIFE = 10;
/** An acceleration this many times the usual is a knock or a boost, which does not go on. It counts half. */
const KNOCK = 4;

/** The guide's axes at the snapshot. */
export const startFrame = new Float64Array(9);

/** The gap of each reading, where the reading has its velocity. */
const seen = new Float64Array(4 * Reading.Size);
/** How the guide's velocity changes in its next move. */
const coming = new Float64Array(3);
const gap = new Float64Array(3);
/** In order of time, so that one sample of the guide can serve two. */
const READINGS = [Now.Latest, Now.Chord, Now.Last, Now.Oldest];

/** Fills in `gaps`. The guide's standing is at that index of the workspace. */
export function measureGaps(guide: Guide, standing: number): void {
  probe[Probe.Time] = 0;
  guide.sample();
  alignFrame();
  for (let i = 0; i < 9; i++) startFrame[i] = frame[i];
  gaps[Table.GuideSpeed] = probe[Probe.Speed];
  gap[0] = position.x - probe[Probe.X];
  gap[1] = position.y - probe[Probe.Y];
  gap[2] = position.z - probe[Probe.Z];
  resolve(frame, gap, 0, gaps, Term.Offset);
  gaps[Term.Sideways] = work[Now.Speed] - velocity.x * frame[0] - velocity.y * frame[1] - velocity.z * frame[2];
  compareReadings(guide);
  if (isLeadShort()) coming[0] = coming[1] = coming[2] = gaps[Table.FirstTurn] = 0;
  else {
    probe[Probe.Time] = NEXT_MOVE;
    guide.sample();
    resolve(startFrame, probe, Probe.Vx, coming, 0);
    gaps[Table.FirstTurn] = Math.atan2(coming[1], coming[0]);
    coming[0] = Math.sqrt(coming[0] ** 2 + coming[1] ** 2 + coming[2] ** 2) - gaps[Table.GuideSpeed];
  }
  deriveGaps(standing);
}

/** Sets each reading beside the guide's velocity at the same place, which a faster guide passed more recently. */
function compareReadings(guide: Guide): void {
  const pace = Math.max(0.3, Math.min(work[Now.Speed] / gaps[Table.GuideSpeed] || 1, 3));
  for (let r = 0; r < 4; r++) {
    const at = READINGS[r];
    const from = work[at + Reading.From] * pace;
    const to = work[at + Reading.To] * pace;
    if (at === Now.Chord && from === 0) continue;
    if (probe[Probe.Time] !== to) {
      probe[Probe.Time] = to;
      guide.sample();
    }
    if (from < to) {
      for (let i = 0; i < 3; i++) gap[i] = probe[Probe.X + i];
      probe[Probe.Time] = from;
      guide.sample();
    }
    for (let i = 0; i < 3; i++) gap[i] = from < to ? (gap[i] - probe[Probe.X + i]) / (to - from) : probe[Probe.Vx + i];
    if (from !== 0) alignFrame(gap, 0);
    resolve(frame, work, at, seen, at - Now.Latest);
    seen[at - Now.Latest] -= probe[Probe.Speed];
  }
}

function deriveGaps(standing: number): void {
  const now = (work[Now.Latest + Reading.From] + work[Now.Latest + Reading.To]) / 2;
  const elapsed = Math.min(Math.abs(work[Now.Time] - work[standing + Standing.MeasuredAt]) / 1000, 1);
  // One snapshot is measured again for each piece of the trajectory that it needs.
  const isNew = elapsed > 0 || work[standing + Standing.Measured] === 0;
  const share = isNew ? Math.max(elapsed / (elapsed + USUAL_LIFE), 1 / ++work[standing + Standing.Measured]) : 0;
  work[standing + Standing.MeasuredAt] = work[Now.Time];
  for (let span = 0; span < 2; span++) {
    const reading = span ? Now.Oldest : Now.Last;
    const seconds = now - (work[reading + Reading.From] + work[reading + Reading.To]) / 2;
    const perSecond = seconds > 0 ? 1 / seconds : 0;
    for (let axis = 0; axis < 3; axis++) {
      const at = standing + 3 * span + axis;
      const acceleration = (seen[axis] - seen[reading - Now.Latest + axis]) * perSecond;
      work[at] = work[at] + (Math.abs(acceleration) - work[at]) * share || 0;
      const knock = (KNOCK * work[at]) ** 2;
      gaps[(span ? Term.Trend : Term.Acceleration) + axis] =
        knock > 0 ? (acceleration * knock) / (knock + acceleration ** 2) : 0;
    }
  }
  const chordFrom = work[Now.Chord + Reading.From];
  for (let axis = 0; axis < 3; axis++) {
    const acceleration = gaps[Term.Acceleration + axis];
    // The latest reading can be a little old, and not all of the acceleration since will have lasted.
    gaps[Term.Velocity + axis] = seen[axis] - 0.7 * now * acceleration;
    gaps[Term.Chord + axis] =
      chordFrom < 0 ? seen[Now.Chord - Now.Latest + axis] - seen[axis] - (chordFrom / 2 - now) * acceleration : 0;
    // As much of the gap that is building as the guide's next move has in the same direction.
    const building = gaps[Term.Velocity + axis] + BUILD_UP * gaps[Term.Trend + axis];
    const move = coming[axis];
    gaps[Term.Early + axis] = building * move > 0 ? (Math.abs(move) < Math.abs(building) ? move : building) : 0;
  }
}
