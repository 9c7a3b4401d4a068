import type { Observation } from '../types/predictor.js';
import { POSITION, ROW, VELOCITY } from './hermite.js';
import type { Motion } from './motion.js';
import { loadQuat, type Quat, quat, storeQuat, turnBetween, turnBy } from './quaternion.js';
import { clamp, smoothstep } from './scalar.js';
import { doubles } from './shape.js';
import { addScaled, load, store, type Vec3, vec3, zero } from './vector.js';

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

const blank = doubles(WIDTH);
const sampled = doubles(ROW);
const turn = vec3();
const to = quat();

/** A cubic stays between its ends if its tangents go the way of its chord, at most three times as fast. */
const limitTangent = (tangent: number, chord: number): number =>
  clamp(tangent, Math.min(0, 3 * chord), Math.max(0, 3 * chord));

/** The snapshots that an interpolation has yet to pass, oldest first. */
export class Keyframes {
  /** The moment that `sample` and `orient` show. As an argument, V8 would allocate it in each frame. */
  time = Number.NaN;
  /** Up to this time, the newest keyframe runs on at its velocity instead of resting. */
  runsOnUntil = -Infinity;
  readonly #rows: number[] = [];

  /** The time of the newest keyframe, or -Infinity. */
  get newest(): number {
    return this.#rows.at(-WIDTH) ?? -Infinity;
  }

  /** Takes the newest snapshot, or a late one, while `shown` is being drawn. */
  add(observation: Observation, shown: number): void {
    const { time, position, velocity, rotation, angularVelocity, sent, teleport, late } = observation;
    const rows = this.#rows;
    // The first keyframe is drawn from the spawn on, so one before it would pull the entity back.
    if (late && time <= rows[0]) return;
    const at = this.#open(time);
    store(rows, at + POSITION, position);
    store(rows, at + VELOCITY, velocity);
    storeQuat(rows, at + ROTATION, rotation);
    store(rows, at + SPIN, angularVelocity);
    rows[at + FLAGS] |=
      (sent.velocity ? SENT_VELOCITY : 0) | (sent.angularVelocity ? SENT_SPIN : 0) | (teleport ? JUMP : 0);
    for (let row = Math.max(0, at - WIDTH); row <= at + WIDTH && row < rows.length; row += WIDTH) {
      // The curve being drawn keeps its tangents, or the entity would twitch.
      const endsDrawnCurve = row > 0 && rows[row - WIDTH] < shown && shown < rows[row];
      if (row === at || !endsDrawnCurve) this.#estimateTangent(row);
    }
  }

  /** Keeps the newest keyframe's pose, at rest, until `time`. Given a pose, it rests there from `time` on. */
  hold(time: number, position?: Vec3, rotation?: Quat): void {
    const rows = this.#rows;
    if (time <= this.newest) return;
    const at = this.#open(time);
    rows.copyWithin(at + 1, at - WIDTH + 1, at);
    rows.fill(0, at + VELOCITY, at + ROW).fill(0, at + SPIN, at + FLAGS);
    rows[at + FLAGS] = SENT_VELOCITY | JUMP;
    if (position) store(rows, at + POSITION, position);
    if (rotation) storeQuat(rows, at + ROTATION, rotation);
  }

  /** Drops what no longer shapes the curve from `time` on. */
  dropBefore(time: number): void {
    while (this.#rows[2 * WIDTH] <= time) this.#rows.splice(0, WIDTH);
  }

  positions(): Vec3[] {
    const rows = this.#rows;
    return Array.from({ length: rows.length / WIDTH }, (_, row) => load(vec3(), rows, row * WIDTH + POSITION));
  }

  sample(out: Motion): void {
    const rows = this.#rows;
    const at = this.#shownRow();
    if (!this.#isMoving(at)) {
      load(out.position, rows, at + POSITION);
      const runOn = at + WIDTH === rows.length ? Math.min(this.time, this.runsOnUntil) - rows[at] : 0;
      if (runOn > 0) addScaled(out.position, out.position, load(out.velocity, rows, at + VELOCITY), runOn / 1000);
      else zero(out.velocity);
      return;
    }
    const next = at + WIDTH;
    const span = rows[next] - rows[at];
    const u = (this.time - rows[at]) / span;
    for (let axis = 0; axis < 3; axis++) {
      // A cubic Hermite curve: the chord, bent by how far each tangent differs from it.
      const chord = this.#chord(at, axis);
      let leaving = rows[at + VELOCITY + axis];
      let arriving = rows[next + VELOCITY + axis];
      // A tangent that was kept for the curve before may be too steep for this one.
      leaving = (this.#has(at, SENT_VELOCITY) ? leaving : limitTangent(leaving, chord)) - chord;
      arriving = (this.#has(next, SENT_VELOCITY) ? arriving : limitTangent(arriving, chord)) - chord;
      const bend = (1 - u) * leaving - u * arriving;
      sampled[POSITION + axis] = rows[at + POSITION + axis] + (u * span * (chord + (1 - u) * bend)) / 1000;
      sampled[VELOCITY + axis] = chord + (1 - 2 * u) * bend - u * (1 - u) * (leaving + arriving);
    }
    load(out.position, sampled, POSITION);
    load(out.velocity, sampled, VELOCITY);
  }

  orient(out: Quat): void {
    const rows = this.#rows;
    const at = this.#shownRow();
    const next = at + WIDTH;
    loadQuat(out, rows, at + ROTATION);
    if (!this.#isMoving(at)) return;
    let share = (this.time - rows[at]) / (rows[next] - rows[at]);
    loadQuat(to, rows, next + ROTATION);
    if (this.#has(at, SENT_SPIN) && this.#has(next, SENT_SPIN)) {
      // Running both ends towards `time` keeps whole turns that the shortest arc would lose.
      turnBy(out, out, load(turn, rows, at + SPIN), (this.time - rows[at]) / 1000);
      turnBy(to, to, load(turn, rows, next + SPIN), (this.time - rows[next]) / 1000);
      share = smoothstep(share);
    }
    turnBetween(turn, out, to);
    turn.x *= share;
    turn.y *= share;
    turn.z *= share;
    turnBy(out, out, turn, 1);
  }

  #has(row: number, flag: number): boolean {
    return (this.#rows[row + FLAGS] & flag) !== 0;
  }

  /** Where the last keyframe at or before `time` starts, or else the first. */
  #shownRow(): number {
    const rows = this.#rows;
    let row = 0;
    while (row + WIDTH < rows.length && rows[row + WIDTH] <= this.time) row += WIDTH;
    // At the very instant of the last keyframe before a jump, the entity has not yet stopped.
    const arrives = rows[row] === this.time && this.#joinsNext(row - WIDTH) && this.#has(row + WIDTH, JUMP);
    return arrives ? row - WIDTH : row;
  }

  #joinsNext(row: number): boolean {
    return row >= 0 && row + WIDTH < this.#rows.length && !this.#has(row + WIDTH, JUMP);
  }

  #isMoving(row: number): boolean {
    return this.#joinsNext(row) && this.time >= this.#rows[row];
  }

  /** Makes room for a keyframe, unless there is one of that time, and returns where its row starts. */
  #open(time: number): number {
    const rows = this.#rows;
    if (rows.length === MOST_KEYFRAMES * WIDTH) rows.splice(0, WIDTH);
    let at = rows.length;
    while (at > 0 && rows[at - WIDTH] >= time) at -= WIDTH;
    if (rows[at] !== time) rows.splice(at, 0, ...blank);
    rows[at] = time;
    return at;
  }

  /**
   * The slope of the parabola through a keyframe and its neighbours or, for the newest, the two before it. It is
   * limited on each axis, so that the curve never overshoots a keyframe.
   */
  #estimateTangent(row: number): void {
    const rows = this.#rows;
    const before = this.#joinsNext(row - WIDTH) ? row - WIDTH : row;
    const after = this.#joinsNext(row) ? row + WIDTH : row;
    if (this.#has(row, SENT_VELOCITY) || before === after) return;
    const first = after === row && this.#joinsNext(before - WIDTH) ? before - WIDTH : before;
    const share = (rows[row] - rows[before]) / (rows[after] - rows[first]);
    for (let axis = 0; axis < 3; axis++) {
      const earlier = this.#chord(before, axis);
      const later = this.#chord(after - WIDTH, axis);
      const tangent = earlier + (later - this.#chord(first, axis)) * share;
      rows[row + VELOCITY + axis] = limitTangent(limitTangent(tangent, earlier), later);
    }
  }

  /** The mean velocity from a keyframe to the next. */
  #chord(row: number, axis: number): number {
    const rows = this.#rows;
    return (
      (1000 * (rows[row + WIDTH + POSITION + axis] - rows[row + POSITION + axis])) / (rows[row + WIDTH] - rows[row])
    );
  }
}
