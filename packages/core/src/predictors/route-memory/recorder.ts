// Writes an entity's snapshots into the memory, a little behind, so that late ones still find their place.

import { isNumber } from '../../check.js';
import { distance, length, lerp, rate, vec3 } from '../../math/vector.js';
import { MOST_ROWS, type SnapshotHistory } from '../../remotes/history.js';
import { type Memory, Trail } from '../../routes/memory.js';
import { Now } from './places.js';
import { kept, work } from './workspace.js';

/** Faster snapshots are thinned to this spacing: they would fill the memory and add little. */
const SPACING_MS = 60;
/** That spacing is also held in the receiver's own time, but for a backlog of this many ms, as after a stall. */
const BACKLOG_MS = 12_000;
/** A longer hole, or a longer stop, breaks the trail: nobody should be predicted to repeat either. */
const LONGEST_HOLE_MS = 1500;
/** An entity that finds no free seat asks again this often, and then gets that of one idle, or that has had its turn. */
const ASK_EVERY_MS = 1000;
const IDLE_MS = 3000;
const SAMPLES_PER_TURN = 1200;

/** All but the first are on the receiver's clock. */
const RECORDED_TO = kept(1, -Infinity);
export const SEATED_AT = kept(1, -Infinity);
const TURNED_AWAY_AT = kept(1, Number.NaN);
const PAID_TO = kept(1, -Infinity);
const SEAT = kept();

const earlier = vec3();
const position = vec3();
const later = vec3();
const velocity = vec3();

function ownTrail({ seats }: Memory): Trail | undefined {
  const trail = seats[work[SEAT]];
  return trail?.owner === work[Now.Self] && !trail.isClosed ? trail : undefined;
}

export function breakTrail(memory: Memory): void {
  const trail = ownTrail(memory);
  if (trail) trail.isClosed = true;
  work[RECORDED_TO] = -Infinity;
}

export function record(memory: Memory, history: SnapshotHistory): void {
  const newest = history.time(0);
  const now = history.changedAt;
  // What came before this recorder began was another's to record, and may be of a level since cleared.
  if (work[RECORDED_TO] === -Infinity) work[RECORDED_TO] = newest - SPACING_MS;
  if (!ownTrail(memory) && !(work[Now.Speed] > 0 && takeSeat(memory, now))) {
    work[RECORDED_TO] = -Infinity;
    return;
  }
  work[SEATED_AT] = now;
  // A sample needs a neighbour on each side, for its tangent.
  for (let i = Math.min(history.indexAt(work[RECORDED_TO]), history.length - 2); i >= 1; i--) {
    const time = history.time(i);
    if (time < work[RECORDED_TO] + SPACING_MS) continue;
    if (time > newest - history.lateness && i < MOST_ROWS - 6) return;
    work[RECORDED_TO] = time;
    if (mayWrite(history)) write(memory, history, i);
  }
}

/** A sender whose clock runs fast must not push everyone else's routes out of the memory. */
function mayWrite({ changedAt }: SnapshotHistory): boolean {
  // A receiver's clock that has been set back owes nothing.
  const paidTo = work[PAID_TO] > changedAt ? -Infinity : work[PAID_TO];
  const due = Math.max(paidTo, changedAt - BACKLOG_MS) + SPACING_MS;
  if (due <= changedAt) work[PAID_TO] = due;
  return due <= changedAt;
}

function write(memory: Memory, history: SnapshotHistory, i: number): void {
  const time = history.time(i);
  const before = time - history.time(i + 1);
  const after = history.time(i - 1) - time;
  const longestHole = Math.max(LONGEST_HOLE_MS, 2.5 * history.interval);
  if (distance(history.position(i + 1, earlier), history.position(i - 1, later)) === 0) return;
  if (Math.max(before, after) > longestHole) return;

  let trail = memory.seats[work[SEAT]] as Trail;
  if (time - trail.endTime > longestHole) trail = beginTrail(memory);
  trail.heardAt = history.changedAt;
  history.position(i, position);
  rate(earlier, earlier, position, before / 1000);
  rate(later, position, later, after / 1000);
  lerp(velocity, earlier, later, before / (before + after));
  // Whatever is saved must load again.
  if (isNumber(length(position) + length(velocity))) memory.append(trail, time, position, velocity);
}

function takeSeat(memory: Memory, now: number): boolean {
  const waited = Math.abs(now - work[TURNED_AWAY_AT]);
  if (waited < ASK_EVERY_MS) return false;
  const { seats } = memory;
  let seat = seats.findIndex((trail) => !trail || trail.isClosed);
  // Only one that has waited may take another's, so that a stream of short-lived ids takes none.
  if (seat < 0 && waited > 0) seat = seats.findIndex((trail) => Math.abs(now - (trail as Trail).heardAt) > IDLE_MS);
  if (seat < 0 && waited > 0) seat = seats.findIndex((trail) => (trail as Trail).count >= SAMPLES_PER_TURN);
  work[TURNED_AWAY_AT] = seat < 0 ? now : Number.NaN;
  if (seat < 0) return false;
  work[SEAT] = seat;
  work[Now.Self] ||= ++memory.serial;
  beginTrail(memory).heardAt = now;
  return true;
}

function beginTrail(memory: Memory): Trail {
  const trail = new Trail(++memory.serial, work[Now.Self]);
  memory.seats[work[SEAT]] = trail;
  return trail;
}
