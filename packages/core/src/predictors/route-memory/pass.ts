import { clamp, uptake } from '../../math/scalar.js';
import { addScaled, distanceSquared, dot, length, scale, subtract, vec3 } from '../../math/vector.js';
import { SAMPLE, sampleTrail, type Trail, type TrailPoint, trailPoint } from '../../routes/trail.js';
import type { Kinematics } from './kinematics.js';

/** The cosine of the widest angle between the headings of an entity and a pass. */
export const LEAST_ALIGNMENT = 0.4;
/** A mismatch of 1 is a gap in velocity of this share of the usual speed, or in position of this many seconds at it. */
const GAP_UNIT = 0.12;
/** In seconds. */
const MISMATCH_LIFE = 1;
const PACE_LIFE = 6;
/** Paces closer than this are one driver's scatter, and will not last. */
const PACE_SCATTER = 0.04;

/** An earlier run through the place where an entity is. */
export class Pass {
  /** The trail's samples as they stood at the match, and the one before it. */
  rows: number[];
  count = 0;
  index = 0;
  /** The motion at the match, at the pass's pace. */
  readonly start = trailPoint();
  /** How many times faster than it was driven the pass is replayed. */
  pace = 1;
  /** About the logarithm of the entity's speed over the pass's, lately. */
  haste = 0;
  /** 0 for a pass just like the entity's own: at the newest snapshot, and lately. */
  gap = 0;
  mismatch = 0;
  followedFor = 0;
  /** The seconds left to replay. */
  left = 0;
  /** Its part in any forecast, before what happened to it next is looked at. */
  worth = 1;

  /** `match` is the time on the trail that matches the entity's snapshot, in ms. */
  constructor(
    readonly trail: Trail,
    public match: number,
    readonly isOwn: boolean,
  ) {
    this.rows = trail.rows;
  }
}

const offset = vec3();

/** Writes where the pass was that many seconds after the match, had it been driven at its pace. */
export function samplePass(pass: Pass, seconds: number, out: TrailPoint): void {
  const { rows, count, index, pace } = pass;
  const ms = seconds * 1000 * pace;
  const spacing = (rows[(count - 1) * SAMPLE] - rows[0]) / (count - 1);
  sampleTrail(rows, count, index + 0.5 + ms / spacing, pass.match + ms, out);
  scale(out.velocity, out.velocity, pace);
}

/** How far from a pass an entity may be, in seconds of travel. The longer the lead, the more time it has to return. */
export const reachFor = (lead: number): number => 0.5 + 0.3 * Math.min(lead, 3);

/** Moves the match on to the entity's new position. Returns false once the two have parted. */
export function follow(pass: Pass, now: Kinematics, usualSpeed: number, lead: number): boolean {
  const { trail, start } = pass;
  const { rows } = trail;
  const elapsed = pass.followedFor > 0 ? now.elapsed : 0;
  pass.rows = rows;
  pass.count = rows.length / SAMPLE;
  pass.match += elapsed * 1000 * pass.pace;
  if (trail.count - trail.forgotten < 2 || pass.match < rows[(trail.forgotten - trail.cut) * SAMPLE] - 500) return false;
  for (let step = 0, shift = Infinity; step < 4 && Math.abs(shift) > 0.01; step++) {
    pass.index = sampleTrail(rows, pass.count, pass.index, pass.match, start);
    subtract(offset, now.position, start.position);
    shift = clamp(dot(offset, start.velocity) / dot(start.velocity, start.velocity), -0.5, 0.5) || 0;
    pass.match += shift * 1000;
    addScaled(start.position, start.position, start.velocity, shift);
    start.odometer += length(start.velocity) * shift;
  }

  const speed = length(start.velocity);
  const unit = 1 / Math.max(now.speed, usualSpeed) ** 2;
  const away = distanceSquared(now.position, start.position) * unit;
  const isAligned = dot(now.velocity, start.velocity) > LEAST_ALIGNMENT * speed * now.speed;
  const ratio = Math.max(speed / now.speed, now.speed / speed);
  if (!isAligned || away > reachFor(lead) ** 2 || ratio > 2 + 1.5 * Math.min(lead, 3)) return false;

  if (!pass.isOwn) {
    const share = pass.followedFor > 0 ? uptake(elapsed, Math.min(pass.followedFor + 1, PACE_LIFE)) : 0.5;
    pass.haste += ((2 * (now.speed - speed)) / (now.speed + speed) - pass.haste) * share;
    const { haste } = pass;
    const lasting = (haste * haste * haste) / (haste * haste + PACE_SCATTER ** 2);
    pass.pace = (2 + lasting) / (2 - lasting);
  }
  pass.gap = (away + distanceSquared(now.velocity, start.velocity) * unit) / GAP_UNIT ** 2;
  pass.mismatch += (pass.gap - pass.mismatch) * (pass.followedFor > 0 ? uptake(elapsed, MISMATCH_LIFE) : 1);
  scale(start.velocity, start.velocity, pass.pace);
  pass.followedFor += elapsed + 1e-3;
  pass.left = (trail.endTime - pass.match) / 1000 / pass.pace;
  return pass.left > lead;
}

