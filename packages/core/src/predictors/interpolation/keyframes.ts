import { hermite, POSITION, ROW, VELOCITY } from '../../math/hermite.js';
import { copyQuat, type Quat, quat, setQuat, turnBetween, turnBy } from '../../math/quaternion.js';
import { smoothstep } from '../../math/scalar.js';
import { dot, length, lerp, load, rate, scale, store, type Vec3, vec3, zero } from '../../math/vector.js';
import type { Motion, Observation } from '../predictor.js';

/** A row is a motion row, then rotation, spin, and flags. */
const ROTATION = ROW;
const SPIN = ROTATION + 4;
const FLAGS = SPIN + 3;
const WIDTH = FLAGS + 1;
const SENT_VELOCITY = 1;
const SENT_SPIN = 2;
const JUMP = 4;
/** At this many, the oldest keyframe is dropped: over four seconds' worth at 60 Hz. */
const MOST_KEYFRAMES = 256;

const [a, b, before, after] = [vec3(), vec3(), vec3(), vec3()];
const [from, to] = [quat(), quat()];

/** The snapshots that an interpolation has yet to pass, oldest first. */
export class Keyframes {
  count = 0;
  private rows = new Float64Array(8 * WIDTH);

  time(index: number): number {
    return this.rows[index * WIDTH];
  }

  add({ time, position, velocity, rotation, angularVelocity, sent, teleport }: Observation, shown: number): void {
    const at = this.open(time);
    const { rows } = this;
    store(rows, at + POSITION, position);
    store(rows, at + VELOCITY, velocity);
    store(rows, at + ROTATION, rotation);
    rows[at + ROTATION + 3] = rotation.w;
    store(rows, at + SPIN, angularVelocity);
    rows[at + FLAGS] =
      (sent.velocity ? SENT_VELOCITY : 0) | (sent.angularVelocity ? SENT_SPIN : 0) | (teleport ? JUMP : 0);
    // The curve being drawn keeps its tangents, or the entity would twitch.
    const drawn = this.time(0) < shown ? this.indexAt(shown) + 1 : -1;
    for (let i = Math.max(0, at / WIDTH - 1); i <= Math.min(at / WIDTH + 1, this.count - 1); i++) {
      if (i > drawn || i === at / WIDTH || shown >= this.time(i)) this.estimateTangent(i);
    }
  }

  /** Keeps the newest keyframe's pose, at rest, until `time`. */
  hold(time: number): void {
    const at = this.open(time);
    this.rows.copyWithin(at + 1, at - WIDTH + 1, at);
    this.rows.fill(0, at + VELOCITY, at + ROW).fill(0, at + SPIN, at + FLAGS);
    this.rows[at + FLAGS] = SENT_VELOCITY | JUMP;
  }

  /** Drops what no longer shapes the curve from `time` on. */
  dropBefore(time: number): void {
    this.drop(Math.max(0, this.indexAt(time) - 1));
  }

  sample(time: number, out: Motion): void {
    const index = this.indexAt(time);
    if (this.spans(index, time)) hermite(out, this.rows, index * WIDTH, (index + 1) * WIDTH, time);
    else {
      load(out.position, this.rows, index * WIDTH + POSITION);
      zero(out.velocity);
    }
  }

  orient(time: number, out: Quat): void {
    const index = this.indexAt(time);
    copyQuat(out, this.rotation(index, from));
    if (!this.spans(index, time)) return;
    const [start, end] = [this.time(index), this.time(index + 1)];
    let share = (time - start) / (end - start);
    this.rotation(index + 1, to);
    if (this.has(index, SENT_SPIN) && this.has(index + 1, SENT_SPIN)) {
      // Running both ends towards `time` keeps whole turns that the shortest arc would lose.
      turnBy(from, from, load(a, this.rows, index * WIDTH + SPIN), (time - start) / 1000);
      turnBy(to, to, load(a, this.rows, (index + 1) * WIDTH + SPIN), (time - end) / 1000);
      share = smoothstep(share);
    }
    turnBy(out, from, turnBetween(a, from, to), share);
  }

  private has(index: number, flag: number): boolean {
    return (this.rows[index * WIDTH + FLAGS] & flag) !== 0;
  }

  private rotation(index: number, out: Quat): Quat {
    const at = index * WIDTH + ROTATION;
    return setQuat(out, this.rows[at], this.rows[at + 1], this.rows[at + 2], this.rows[at + 3]);
  }

  /** The last keyframe at or before `time`, or else the first. */
  private indexAt(time: number): number {
    let index = 0;
    while (index + 1 < this.count && this.time(index + 1) <= time) index++;
    return index;
  }

  private joinsNext(index: number): boolean {
    return index >= 0 && index + 1 < this.count && !this.has(index + 1, JUMP);
  }

  private spans(index: number, time: number): boolean {
    return this.joinsNext(index) && time >= this.time(index);
  }

  private drop(count: number): void {
    this.rows.copyWithin(0, count * WIDTH, this.count * WIDTH);
    this.count -= count;
  }

  /** Makes room for a keyframe, and returns where its row starts. */
  private open(time: number): number {
    if (this.count === MOST_KEYFRAMES) this.drop(1);
    if (this.count * WIDTH === this.rows.length) {
      const grown = new Float64Array(this.rows.length * 2);
      grown.set(this.rows);
      this.rows = grown;
    }
    let index = this.count;
    while (index > 0 && this.time(index - 1) > time) index--;
    const replaces = index > 0 && this.time(index - 1) === time;
    const at = (replaces ? index - 1 : index) * WIDTH;
    if (!replaces) this.rows.copyWithin(at + WIDTH, at, this.count++ * WIDTH);
    this.rows[at] = time;
    return at;
  }

  private chord(index: number, out: Vec3): Vec3 {
    const at = index * WIDTH + POSITION;
    return rate(
      out,
      load(a, this.rows, at),
      load(b, this.rows, at + WIDTH),
      (this.time(index + 1) - this.time(index)) / 1000,
    );
  }

  /** The mean of the chords on each side, limited so that the curve never overshoots a stop or a turn back. */
  private estimateTangent(index: number): void {
    const [hasBefore, hasAfter] = [this.joinsNext(index - 1), this.joinsNext(index)];
    if (this.has(index, SENT_VELOCITY) || !(hasBefore || hasAfter)) return;
    this.chord(hasBefore ? index - 1 : index, before);
    this.chord(hasAfter ? index : index - 1, after);
    const [earlier, later] = [this.time(hasBefore ? index - 1 : index), this.time(hasAfter ? index + 1 : index)];
    lerp(a, before, after, (this.time(index) - earlier) / (later - earlier));
    const limit = dot(before, after) > 0 ? 3 * Math.min(length(before), length(after)) : 0;
    store(this.rows, index * WIDTH + VELOCITY, scale(a, a, limit > 0 ? Math.min(1, limit / length(a)) : 0));
  }
}
