// Follows one pass from snapshot to snapshot.

import { type Memory, Sample } from '../../routes/memory.js';
import { GAP_UNIT } from './faith.js';
import { Now, Pass } from './places.js';
import { direction, position } from './present.js';
import { Probe, probe } from './probe.js';
import { ENDING, replay } from './replay.js';
import { work } from './workspace.js';

/**
 * A pass is let go when it is further away than this many seconds of travel, or heads or moves too differently.
 * The further ahead the forecast, the more time the entity has to come back to it.
 */
export const reach = (): number => 0.7 + 0.3 * Math.min(work[Now.Lead], 3);
export const LEAST_ALIGNMENT = 0.4;
const MISMATCH_LIFE = 0.7;
const PACE_LIFE = 6;
/** Paces closer than this are one driver's scatter, and will not last. */
const PACE_SCATTER = 0.04;
const OWN_PASS_BONUS = 2;

/**
 * Of the pass last followed: the square of how far off it is, in seconds of travel; 1 less the cosine of the angle
 * between the two headings; and the mismatch at the newest snapshot alone.
 */
export const straying = new Float64Array(3);

export const ownerOf = ({ trailOf }: Memory, at: number): number => trailOf[work[at + Pass.Slot]].owner;

/** A pass with this many ms left lasts through most stalls. */
export const LONG_MS = 6000;

/** The ms of a pass that are left to replay. */
export const leftOf = (at: number): number => (work[at + Pass.End] - work[at + Pass.Match]) / work[at + Pass.Pace];

export function longestLeft(): number {
  let longest = 0;
  for (let at: number = Now.Passes; at < work[Now.PassesEnd]; at += Pass.Size) longest = Math.max(longest, leftOf(at));
  return longest;
}

export function copyPass(to: number, from: number): void {
  for (let i = 0; i < Pass.Size; i++) work[to + i] = work[from + i];
}

/** How many of the passes were driven by the same other entity as this one. One driver must not outvote the rest. */
export function votesOf(memory: Memory, pass: number): number {
  const owner = ownerOf(memory, pass);
  let votes = 0;
  for (let at = Now.Passes; at < work[Now.PassesEnd]; at += Pass.Size) if (ownerOf(memory, at) === owner) votes++;
  return owner === work[Now.Self] ? 0 : votes;
}

export function begin({ samples, trailOf }: Memory, at: number, slot: number): void {
  work[at + Pass.TrailId] = trailOf[slot].id;
  work[at + Pass.Slot] = work[at + Pass.SlotAhead] = slot;
  work[at + Pass.Match] = samples[slot * Sample.Size];
  work[at + Pass.FollowedFor] = work[at + Pass.Haste] = work[at + Pass.Mismatch] = 0;
}

/** Moves on to the entity's new position. Returns false once the two have parted. */
export function follow(memory: Memory, at: number): boolean {
  const id = work[at + Pass.TrailId] | 0;
  const slot = work[at + Pass.Slot] | 0;
  if (!memory.isSafe(slot, id)) return false;
  const trail = memory.trailOf[slot];
  const followedFor = work[at + Pass.FollowedFor];
  const elapsed = followedFor > 0 ? work[Now.Elapsed] : 0;
  if (elapsed > 0) work[at + Pass.Match] += elapsed * 1000 * work[at + Pass.Pace];
  work[at + Pass.End] = trail.endTime;
  work[at + Pass.Pace] = work[at + Pass.Weight] = 1;
  work[at + Pass.Start] = probe[Probe.Time] = 0;
  let square = 0;
  let shift = 0;
  for (let step = 0; ; step++) {
    replay(memory, at, at + Pass.Size);
    square = probe[Probe.Vx] * probe[Probe.Vx] + probe[Probe.Vy] * probe[Probe.Vy] + probe[Probe.Vz] * probe[Probe.Vz];
    const ahead =
      (position.x - probe[Probe.X]) * probe[Probe.Vx] +
      (position.y - probe[Probe.Y]) * probe[Probe.Vy] +
      (position.z - probe[Probe.Z]) * probe[Probe.Vz];
    shift = step < 4 && square > 0 ? Math.max(-0.5, Math.min(ahead / square, 0.5)) : 0;
    work[at + Pass.Match] += shift * 1000;
    // So short a way is as good as straight.
    if (!(Math.abs(shift) > 0.01)) break;
  }
  if (!memory.isSafe(work[at + Pass.Slot] | 0, id) || !memory.isSafe(work[at + Pass.SlotAhead] | 0, id)) return false;

  const own = work[Now.Speed];
  const lead = work[Now.Lead];
  const speed = Math.sqrt(square);
  const x = position.x - probe[Probe.X] - probe[Probe.Vx] * shift;
  const y = position.y - probe[Probe.Y] - probe[Probe.Vy] * shift;
  const z = position.z - probe[Probe.Z] - probe[Probe.Vz] * shift;
  const unit = 1 / Math.max(own, work[Now.TypicalSpeed]) ** 2;
  const away = (x * x + y * y + z * z) * unit;
  const cosine =
    (probe[Probe.Vx] * direction.x + probe[Probe.Vy] * direction.y + probe[Probe.Vz] * direction.z) / speed;
  const widestRatio = 2 + 1.5 * Math.min(lead, 3);
  if (!(cosine > LEAST_ALIGNMENT) || away > reach() ** 2 || own > speed * widestRatio || speed > own * widestRatio) {
    return false;
  }

  const latest = (away + Math.abs(own * own + square - 2 * own * speed * cosine) * unit) / GAP_UNIT ** 2;
  straying[0] = away;
  straying[1] = 1 - cosine;
  straying[2] = latest;
  const isNew = followedFor === 0;
  const isOwn = trail.owner === work[Now.Self];
  work[at + Pass.Start] = probe[Probe.Covered] + speed * shift;
  work[at + Pass.FollowedFor] += elapsed + 1e-3;
  work[at + Pass.Mismatch] += (latest - work[at + Pass.Mismatch]) * (isNew ? 1 : elapsed / (elapsed + MISMATCH_LIFE));
  // An entity is most like itself, and most like its latest laps.
  let kinship = 1;
  if (isOwn) kinship = OWN_PASS_BONUS * Math.sqrt(60_000 / Math.max(5000, work[Now.Time] - work[at + Pass.Match]));
  else {
    const share = isNew ? 0.5 : elapsed / (elapsed + Math.min(followedFor + 1, PACE_LIFE));
    const haste = work[at + Pass.Haste] + ((2 * (own - speed)) / (own + speed) - work[at + Pass.Haste]) * share;
    const lasting = (haste * haste * haste) / (haste * haste + PACE_SCATTER ** 2);
    work[at + Pass.Haste] = haste;
    work[at + Pass.Pace] = (2 + lasting) / (2 - lasting);
  }
  const doubt = 1 + work[at + Pass.Mismatch];
  work[at + Pass.Weight] = kinship / (doubt * Math.sqrt(doubt));
  return trail.endTime - work[at + Pass.Match] >= (lead + ENDING) * 1000 * work[at + Pass.Pace];
}
