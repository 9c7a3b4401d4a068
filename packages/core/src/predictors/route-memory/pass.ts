import { motion, ROW } from '../../math/hermite.js';
import { clamp, uptake } from '../../math/scalar.js';
import { distanceSquared, dot, length, subtract, vec3 } from '../../math/vector.js';
import type { Cursor, Memory, Trail } from '../../routes/memory.js';
import type { Motion } from '../predictor.js';
import { mismatchOf } from './faith.js';
import type { Present } from './present.js';

/**
 * A pass is let go when it is further away than this many seconds of travel, or heads or moves too differently.
 * The further ahead the forecast, the more time the entity has to come back to it.
 */
export const reachFor = (lead: number): number => 0.7 + 0.3 * Math.min(lead, 3);
export const LEAST_ALIGNMENT = 0.4;
const speedRatioFor = (lead: number): number => 2 + 1.5 * Math.min(lead, 3);
const MISMATCH_LIFE = 0.7;
const PACE_LIFE = 6;
/** Paces closer than this are one driver's scatter, and will not last. */
const PACE_SCATTER = 0.04;

const matched = motion();
const gap = vec3();

/** One earlier pass through the place where an entity is, followed from snapshot to snapshot. */
export class Pass implements Cursor {
  trail!: Trail;
  slot = 0;
  /** The time on the trail that matches the entity's snapshot, and the end of the trail as it then stood. */
  time = 0;
  endTime = 0;
  /** 0 for a pass just like the entity's own, lately. */
  mismatch = 0;
  /** The same, at the newest snapshot alone. */
  latestMismatch = 0;
  /** How far off it is now, in seconds of travel, and 1 less the cosine of the angle between their headings. */
  away = 0;
  askew = 0;
  /** How many times faster than it was driven the pass is replayed. */
  pace = 1;
  weight = 0;
  /** The distance covered from the matching instant to the last sample. */
  covered = 0;
  private start = 0;
  private logPace = 0;
  /** In seconds. */
  followedFor = 0;
  /** Replays have a cursor of their own, ahead of this one. */
  private readonly playhead = { slot: 0 } as Cursor;

  constructor(private readonly memory: Memory) {}

  begin(slot: number): void {
    this.trail = this.playhead.trail = this.memory.trailOf[slot];
    this.slot = this.playhead.slot = slot;
    this.time = this.memory.rows[slot * ROW];
    this.followedFor = this.logPace = 0;
    this.pace = 1;
  }

  /** Moves on to the entity's new position. Returns false once the two have parted. */
  follow(present: Present, elapsed: number, isOwn: boolean): boolean {
    const { memory } = this;
    if (!memory.isSafe(this)) return false;
    this.endTime = this.trail.endTime;
    this.time += elapsed * 1000 * this.pace;
    for (let step = 0; step < 4; step++) {
      memory.replay(this, this.time, this.endTime, matched);
      const ahead = dot(subtract(gap, present.position, matched.position), matched.velocity);
      const shift = clamp(ahead / dot(matched.velocity, matched.velocity) || 0, -0.5, 0.5);
      this.time += shift * 1000;
      if (Math.abs(shift) < 0.002) break;
    }
    this.start = memory.replay(this, this.time, this.endTime, matched);
    if (!memory.isSafe(this) || !memory.isSafe(this.playhead)) return false;

    const speed = length(matched.velocity);
    const ratio = present.speed / speed;
    const scale = Math.max(present.speed, present.typicalSpeed);
    const away = distanceSquared(present.position, matched.position) / scale ** 2;
    const isAligned = dot(matched.velocity, present.direction) > LEAST_ALIGNMENT * speed;
    if (!isAligned || away > reachFor(present.lead) ** 2 || Math.max(ratio, 1 / ratio) > speedRatioFor(present.lead))
      return false;

    this.away = Math.sqrt(away);
    this.askew = 1 - dot(matched.velocity, present.direction) / speed;
    const latest = mismatchOf(away, distanceSquared(present.velocity, matched.velocity) / scale ** 2);
    this.latestMismatch = latest;
    const isNew = this.followedFor === 0;
    this.mismatch += (latest - this.mismatch) * (isNew ? 1 : uptake(elapsed, MISMATCH_LIFE));
    this.logPace +=
      (Math.log(ratio) - this.logPace) * (isNew ? 0.5 : uptake(elapsed, Math.min(this.followedFor + 1, PACE_LIFE)));
    this.followedFor += elapsed + 1e-3;
    this.pace = isOwn ? 1 : Math.exp(this.logPace ** 3 / (this.logPace ** 2 + PACE_SCATTER ** 2));
    return true;
  }

  /** The seconds of this pass that are left to replay. */
  get remaining(): number {
    return (this.endTime - this.time) / 1000 / this.pace;
  }

  /** Its motion `t` seconds after the matching instant. */
  sample(t: number, out: Motion): void {
    const cursor = t < 0.05 ? this : this.playhead;
    this.covered = this.memory.replay(cursor, this.time + t * 1000 * this.pace, this.endTime, out) - this.start;
    out.velocity.x *= this.pace;
    out.velocity.y *= this.pace;
    out.velocity.z *= this.pace;
  }
}
