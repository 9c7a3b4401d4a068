import { SECONDS_TO_LOYALTY } from './guide.js';

/** A mismatch this many times the usual one, over that many seconds, means that the entity has left its guide. */
const SURPRISE = 15;
const USUAL_LIFE = 60;
/** Gaps count in these units: position in seconds of travel, and velocity as a share of the speed. */
const GAP_UNIT = 0.08;

/** 0 where an entity is just like its guide. It takes the squares of the two gaps. */
export const mismatchOf = (awaySquared: number, veeringSquared: number): number =>
  (awaySquared + veeringSquared) / GAP_UNIT ** 2;

/** Notices that an entity has left a guide, and the sooner the more faithful it has been. */
export class Faith {
  private usual = 0;
  private judgedFor = 0;

  /** `tolerance` is the mismatch that is usual even for an entity that has shown none. */
  constructor(private readonly tolerance: number) {}

  /** Near 0 for a usual mismatch, and above 1 for one that is out of character. */
  surprise(mismatch: number, elapsed: number): number {
    this.judgedFor = Math.min(this.judgedFor + elapsed, USUAL_LIFE);
    const surprise = this.judgedFor > SECONDS_TO_LOYALTY ? mismatch / (SURPRISE * (this.usual + this.tolerance)) : 0;
    this.usual = this.usual + ((mismatch / Math.max(1, surprise) - this.usual) * elapsed) / this.judgedFor || 0;
    return surprise;
  }
}
