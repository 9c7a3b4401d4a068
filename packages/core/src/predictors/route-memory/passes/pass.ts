import { POSITION } from '../../../math/hermite.js';
import { clamp, uptake } from '../../../math/scalar.js';
import { copy, distanceSquared, dot, load, subtract, type Vec3, vec3 } from '../../../math/vector.js';
import type { Kinematics } from '../state/kinematics.js';
import { SAMPLE, type Trail, type Wrapping } from '../store/index.js';
import { addReplay, clearPoint, type Replay, trailPoint } from './replay.js';

/** The cosine of the widest angle between the headings of an entity and a pass. */
export const LEAST_ALIGNMENT = 0.4;
/** A mismatch of 1 is a gap in velocity of this share of the usual speed, or in position of this many seconds at it. */
const GAP_UNIT = 0.12;
/** In seconds. */
const MISMATCH_LIFE = 1;
const PACE_LIFE = 6;
/** Paces closer than this are one driver's scatter, and will not last. */
const PACE_SCATTER = 0.04;

const start = trailPoint();
const onTrail = vec3();

/** An earlier run through the place where an entity is. It replays its trail as that stood at the entity's snapshot. */
export class Pass implements Replay {
  rows: number[];
  count = 0;
  spacing = 1;
  pace = 1;
  weight = 1;
  /** About the logarithm of the entity's speed over the pass's, lately. */
  logSpeedRatio = 0;
  /** 0 for a pass just like the entity's own: at the newest snapshot, and lately. */
  gap = 0;
  mismatch = 0;
  /** Both in seconds. */
  followedFor = 0;
  left = 0;
  /** Its weight by likeness alone, before crashes and forks are faded out. */
  score = 1;
  /** Whole widths of a wrapping world, from the trail to the entity. */
  readonly worldShift = vec3();

  constructor(
    readonly trail: Trail,
    public match: number,
    public index: number,
    readonly isOwn: boolean,
  ) {
    this.rows = trail.rows;
  }

  /** Positions run on past the edges of a wrapping world, so the same place differs from one time round to the next. */
  alignWith(position: Vec3, wrapping: Wrapping): void {
    load(onTrail, this.rows, this.index * SAMPLE + POSITION);
    wrapping.unwrap(copy(this.worldShift, onTrail), position);
    subtract(this.worldShift, this.worldShift, onTrail);
  }
}

/** How far from a pass an entity may be, in seconds of travel. The longer the lead, the more time it has to return. */
export const reachFor = (lead: number): number => 0.5 + 0.3 * Math.min(lead, 3);

/** Moves the match on to the entity's new position. Returns false once the two have parted. */
export function follow(pass: Pass, latest: Kinematics, usualSpeed: number, lead: number): boolean {
  const { trail, followedFor } = pass;
  const { rows } = trail;
  const { position, velocity } = start;
  const elapsed = followedFor > 0 ? latest.elapsed : 0;
  pass.match += elapsed * 1000 * pass.pace;
  const isRemembered =
    trail.count - trail.forgotten > 1 && pass.match > rows[(trail.forgotten - trail.cut) * SAMPLE] - 500;
  if (!isRemembered) return false;
  pass.rows = rows;
  pass.count = trail.count - trail.cut;
  pass.spacing = (trail.endTime - rows[0]) / (pass.count - 1);
  pass.pace = pass.weight = 1;

  // Newton's method, for the time at which the trail is abreast of the entity.
  subtract(onTrail, latest.position, pass.worldShift);
  let shift = Infinity;
  let square = 0;
  for (let step = 0; step < 4 && Math.abs(shift) > 0.02; step++) {
    pass.index = addReplay(clearPoint(start), pass, 0);
    square = dot(velocity, velocity);
    shift = clamp((dot(onTrail, velocity) - dot(position, velocity)) / square, -0.5, 0.5) || 0;
    pass.match += shift * 1000;
  }

  const speed = Math.sqrt(square);
  const unit = 1 / Math.max(latest.speed, usualSpeed) ** 2;
  const away = Math.max(0, distanceSquared(onTrail, position) - shift * shift * square) * unit;
  const isAligned = dot(latest.velocity, velocity) > LEAST_ALIGNMENT * speed * latest.speed;
  const ratio = Math.max(speed / latest.speed, latest.speed / speed);
  if (!isAligned || away > reachFor(lead) ** 2 || ratio > 2 + 1.5 * Math.min(lead, 3)) return false;

  if (!pass.isOwn) matchPace(pass, latest.speed, speed, elapsed);
  pass.gap = (away + distanceSquared(latest.velocity, velocity) * unit) / GAP_UNIT ** 2;
  pass.mismatch += (pass.gap - pass.mismatch) * (followedFor > 0 ? uptake(elapsed, MISMATCH_LIFE) : 1);
  pass.followedFor += elapsed + 1e-3;
  pass.left = (trail.endTime - pass.match) / 1000 / pass.pace;
  return pass.left > lead;
}

/** Another driver's pass is replayed as much faster as the entity has lately been. */
function matchPace(pass: Pass, speed: number, passSpeed: number, elapsed: number): void {
  const share = pass.followedFor > 0 ? uptake(elapsed, Math.min(pass.followedFor + 1, PACE_LIFE)) : 0.5;
  pass.logSpeedRatio += ((2 * (speed - passSpeed)) / (speed + passSpeed) - pass.logSpeedRatio) * share;
  const log = pass.logSpeedRatio;
  const lasting = (log * log * log) / (log * log + PACE_SCATTER ** 2);
  pass.pace = (2 + lasting) / (2 - lasting);
}
