import { smoothstep, uptake } from '../../math/scalar.js';
import { distance, load, scale, store, type Vec3, vec3 } from '../../math/vector.js';
import { NOTES } from './contender.js';

/** Errors are summed over this many seconds. */
const RECORD_LIFE = 20;
/** The straight line takes half when it has missed by as much as the guides, and nothing once they lead by a tenth. */
const SHARPNESS = 40;
/** Independent forecasts. Fewer may all have been made on one straight. */
const ENOUGH_EVIDENCE = 25;
/** No miss counts for more than this many times the straight line's. */
const WILD = 2;

const noted = vec3();

/** Sets the guides' mixed forecasts against a plain straight line, which takes over as far as it has done as well. */
export class SafetyNet {
  /** The part that the straight line has earned, from 0 to 1. */
  share = 0;
  private guideMisses = 0;
  private lineMisses = 0;
  private seconds = 0;
  private evidence = 0;
  private readonly notes = new Float32Array(NOTES * 6);

  /** Notes how far the guides expect the entity to move in `t` seconds. */
  note(slot: number, expected: Vec3, velocity: Vec3, t: number): void {
    store(this.notes, slot * 6, expected);
    store(this.notes, slot * 6 + 3, scale(noted, velocity, t));
  }

  grade(slot: number, moved: Vec3, seconds: number, independence: number): void {
    const guideMiss = distance(moved, load(noted, this.notes, slot * 6));
    const lineMiss = distance(moved, load(noted, this.notes, slot * 6 + 3));
    if (!(guideMiss + lineMiss < Infinity)) return;
    const keep = 1 - uptake(seconds, RECORD_LIFE);
    this.seconds = this.seconds * keep + seconds;
    this.lineMisses = this.lineMisses * keep + lineMiss * seconds;
    // One wild forecast, as from a faulty first velocity, must not bench the guides for long.
    const most = WILD * Math.max(lineMiss, this.lineMisses / this.seconds);
    this.guideMisses = this.guideMisses * keep + Math.min(guideMiss, most) * seconds;
    this.evidence += independence;
    this.share =
      smoothstep(this.evidence / ENOUGH_EVIDENCE) / (1 + (this.lineMisses / this.guideMisses) ** SHARPNESS) || 0;
  }
}
