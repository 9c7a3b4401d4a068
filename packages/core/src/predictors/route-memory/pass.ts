import { clamp, uptake } from '../../math/scalar.js';
import { distanceSquared, dot } from '../../math/vector.js';
import type { Kinematics } from './kinematics.js';
import { addReplay, clearPoint, type Replay, trailPoint } from './replay.js';
import { SAMPLE, type Trail } from './store/trail.js';

/** The cosine of the widest angle between the headings of an entity and a pass. */
export const LEAST_ALIGNMENT = 0.4;
/** A mismatch of 1 is a gap in velocity of this share of the usual speed, or in position of this many seconds at it. */
const GAP_UNIT = 0.12;
/** In seconds. */
const MISMATCH_LIFE = 1;
const PACE_LIFE = 6;
/** Paces closer than this are one driver's scatter, and will not last. */
const PACE_SCATTER = 0.04;

/** An earlier run through the place where an entity is. It replays its trail as that stood at the entity's snapshot. */
export class Pass implements Replay {
  rows: number[];
  count = 0;
  spacing = 1;
  pace = 1;
  weight = 1;
  /** About the logarithm of the entity's speed over the pass's, lately. */
  haste = 0;
  /** 0 for a pass just like the entity's own: at the newest snapshot, and lately. */
  gap = 0;
  mismatch = 0;
  /** Both in seconds. */
  followedFor = 0;
  left = 0;
  /** Its weight before what happened to it next is looked at. */
  worth = 1;

  constructor(
    readonly trail: Trail,
    public match: number,
    public index: number,
    readonly isOwn: boolean,
  ) {
    this.rows = trail.rows;
  }
}

const start = trailPoint();

/** How far from a pass an entity may be, in seconds of travel. The longer the lead, the more time it has to return. */
export const reachFor = (lead: number): number => 0.5 + 0.3 * Math.min(lead, 3);

/** Moves the match on to the entity's new position. Returns false once the two have parted. */
export function follow(pass: Pass, now: Kinematics, usualSpeed: number, lead: number): boolean {
  const { trail, followedFor } = pass;
  const { rows } = trail;
  const { position, velocity } = start;
  const elapsed = followedFor > 0 ? now.elapsed : 0;
  pass.match += elapsed * 1000 * pass.pace;
  const isRemembered =
    trail.count - trail.forgotten > 1 && pass.match > rows[(trail.forgotten - trail.cut) * SAMPLE] - 500;
  if (!isRemembered) return false;
  pass.rows = rows;
  pass.count = trail.count - trail.cut;
  pass.spacing = (trail.endTime - rows[0]) / (pass.count - 1);
  pass.pace = pass.weight = 1;
  let shift = Infinity;
  let square = 0;
  for (let step = 0; step < 4 && Math.abs(shift) > 0.02; step++) {
    pass.index = addReplay(clearPoint(start), pass, 0);
    square = dot(velocity, velocity);
    shift = clamp((dot(now.position, velocity) - dot(position, velocity)) / square, -0.5, 0.5) || 0;
    pass.match += shift * 1000;
  }

  const speed = Math.sqrt(square);
  const unit = 1 / Math.max(now.speed, usualSpeed) ** 2;
  const away = Math.max(0, distanceSquared(now.position, position) - shift * shift * square) * unit;
  const isAligned = dot(now.velocity, velocity) > LEAST_ALIGNMENT * speed * now.speed;
  const ratio = Math.max(speed / now.speed, now.speed / speed);
  if (!isAligned || away > reachFor(lead) ** 2 || ratio > 2 + 1.5 * Math.min(lead, 3)) return false;

  if (!pass.isOwn) {
    const share = followedFor > 0 ? uptake(elapsed, Math.min(followedFor + 1, PACE_LIFE)) : 0.5;
    pass.haste += ((2 * (now.speed - speed)) / (now.speed + speed) - pass.haste) * share;
    const { haste } = pass;
    const lasting = (haste * haste * haste) / (haste * haste + PACE_SCATTER ** 2);
    pass.pace = (2 + lasting) / (2 - lasting);
  }
  pass.gap = (away + distanceSquared(now.velocity, velocity) * unit) / GAP_UNIT ** 2;
  pass.mismatch += (pass.gap - pass.mismatch) * (followedFor > 0 ? uptake(elapsed, MISMATCH_LIFE) : 1);
  pass.followedFor += elapsed + 1e-3;
  pass.left = (trail.endTime - pass.match) / 1000 / pass.pace;
  return pass.left > lead;
}
