import type { Course, Projection } from '../../course/course.js';
import { clamp, uptake } from '../../math/scalar.js';
import { addScaled, dot, length, load, reject, scale, store, subtract, vec3 } from '../../math/vector.js';
import { GAP_UNIT, surprise } from './faith.js';
import { Fence } from './fence.js';
import { carried } from './forecaster.js';
import { type Guide, SECONDS_TO_LOYALTY } from './guide.js';
import { Now } from './places.js';
import { direction, middleOf, position, velocity } from './present.js';
import { alignFrame, frame, Probe, probe, resolve } from './probe.js';
import { type SmoothedCourse, smoothedCourse } from './smoothed-course.js';
import { byTerm, LOOSE_DOUBTS, Term, terms } from './terms.js';
import { work } from './workspace.js';

const [CUT, USUAL_SPEED, PRESENT_SPEED] = [Term.Variants, Term.Variants + 3, Term.Variants + 6];
const PRIORS = byTerm({
  [Term.Velocity]: [0.5, 1, 0.6],
  [Term.Acceleration]: [0.6, 0.5],
  [Term.Trend]: [0.2],
  [Term.Offset]: [0, 0, 0.5],
  [Term.Early]: [0, -0.2],
  [Term.Sideways]: [0.6],
  [Term.Inside]: [0.9],
  [CUT]: [0, 0.4, -0.3],
  [USUAL_SPEED]: [0.15],
  [PRESENT_SPEED]: [0.2],
});

/** Drivers cut corners over about this many seconds of travel. */
const CUT_SECONDS = 0.35;
/** The drive is planned in steps of this many seconds, this far ahead at most; then its speed is held. */
const STEP = 0.2;
const STEPS = 40;
/** The seconds over which the entity's limits are learned. */
const GRIP_LIFE = 20;
const THRUST_LIFE = 3;
/** Until it has taken a corner, it is thought able to stop in this many seconds. */
const GUESSED_STOP = 3.5;
/** Its true limits lie this far beyond the most that it has shown. */
const GRIP_IN_HAND = 1.05;
const SPEED_IN_HAND = 1.4;
/** The share of the way to the allowed speed that one step closes. */
const RESPONSE = 0.6;

const [point, slope, other, cut, deepCut] = [vec3(), vec3(), vec3(), vec3(), vec3()];
/** The plan for the entity in the workspace: distance along the course and speed, at each step worked out so far. */
const plan = new Float64Array(2 * (STEPS + 1));
let planned = 0;
const variants = new Float64Array(9);
/** The variants at the snapshot, and this many seconds after it. */
const starts = new Float64Array(18);
const SLOPE_STEP = 0.01;

/** Drives the course as the entity has shown it can: cutting corners, braking for them, and speeding up after. */
export class CourseGuide implements Guide {
  readonly name = 'course';
  readonly promise = 0.5;
  loyalty = 0;
  readonly horizon = 4000;
  readonly priors = PRIORS;
  readonly doubts = LOOSE_DOUBTS;
  readonly paceLife = 3;
  readonly lineLife = 1.3;
  private readonly projection: Projection = { distance: 0, point: vec3(), gap: 0 };
  private readonly faith = new Float64Array(2);
  private readonly fence: Fence | undefined;
  private level = Number.NaN;
  private line!: SmoothedCourse;
  /** Speeds are judged on a line that cuts a little less, as smoothing opens out hairpins. */
  private roomLine!: SmoothedCourse;
  private way = 1;
  private isTracking = false;
  /** The hardest cornering, the hardest speeding up and the top speed lately seen. */
  private grip = 0;
  private thrust = 0;
  private topSpeed = 0;
  private start = 0;
  private usualSpeed = 0;
  private speedAt = 0;

  constructor(private readonly course: Course) {
    this.fence = course.widthAt(0) === undefined ? undefined : new Fence(course);
  }

  rest(): void {
    this.fence?.observe(position, velocity, work[Now.Elapsed]);
  }

  confine(): void {
    this.fence?.confine(probe[Probe.Time], load(point, probe, Probe.X));
    if (this.fence) store(probe, Probe.X, point);
  }

  prepare(): number {
    this.rest();
    const { course, projection } = this;
    const speed = work[Now.Speed];
    const elapsed = work[Now.Elapsed];
    const usualSpeed = Math.max(work[Now.TypicalSpeed], speed / 2);
    const near = projection.distance + this.way * speed * elapsed;
    course.project(position, this.isTracking && elapsed > 0 ? { near } : { direction }, projection);
    const level = 2 * Math.log2(usualSpeed * CUT_SECONDS);
    if (!(Math.abs(level - this.level) < 0.8)) this.level = Math.round(level);
    this.line = smoothedCourse(course, this.level);
    this.roomLine = smoothedCourse(course, this.level - 1);

    let s = projection.distance;
    for (let step = 0; step < 3; step++) {
      this.line.sample(s, point, slope);
      s += clamp(
        dot(subtract(other, position, point), slope) / dot(slope, slope) || 0,
        -usualSpeed / 2,
        usualSpeed / 2,
      );
    }
    const alignment = dot(slope, direction) / length(slope) || 0;
    const leeway = (course.widthAt(projection.distance) ?? 0) / 2;
    const away = Math.max(0, projection.gap - leeway) / usualSpeed;
    const fit = clamp((Math.abs(alignment) - 0.3) / 0.4, 0, 1) * clamp(2 - away, 0, 1);
    this.isTracking = fit > 0.9 && away < 0.5;
    this.loyalty = this.isTracking ? Math.min(1, this.loyalty + elapsed / SECONDS_TO_LOYALTY) : 0;
    if (fit === 0) return 0;

    this.way = Math.sign(alignment);
    this.start = s;
    this.learnLimits(s);
    this.usualSpeed = usualSpeed;
    this.recall();
    const mismatch = ((projection.gap / usualSpeed) ** 2 + 1 - alignment ** 2) / GAP_UNIT ** 2;
    return fit / (1 + (surprise(this.faith, 0, mismatch, 1, elapsed) / (work[Now.Lead] + 0.2)) ** 2);
  }

  recall(): void {
    plan[0] = this.start;
    plan[1] = work[Now.Speed];
    planned = 0;
    for (let step = 0; step < 2 && this.usualSpeed > 0; step++) {
      probe[Probe.Time] = step * SLOPE_STEP;
      this.sample();
      alignFrame();
      this.placeVariants(starts, 9 * step);
    }
  }

  sample(): void {
    this.line.sample(this.distanceAt(probe[Probe.Time]), point, slope);
    store(probe, Probe.X, point);
    store(probe, Probe.Vx, scale(slope, slope, (this.way * this.speedAt) / length(slope) || 0));
  }

  vary(): void {
    this.placeVariants(terms, Term.Variants);
    const lineLeft = Math.exp(-probe[Probe.Time] / this.lineLife);
    for (let i = 0; i < 9; i++) {
      terms[Term.Variants + i] -=
        starts[i] * (i % 3 ? lineLeft : 1) + ((starts[i + 9] - starts[i]) / SLOPE_STEP) * carried[i % 3];
    }
  }

  /** Sideways: two lines that cut more and more. Along: drivers who never brake, or hold their usual or present speed. */
  private placeVariants(out: Float64Array, at: number): void {
    const t = probe[Probe.Time];
    const s = this.distanceAt(t);
    const start = plan[0];
    const cutLine = smoothedCourse(this.course, this.level + 2);
    cutLine.sample(s, cut, slope);
    smoothedCourse(this.course, this.level + 4).sample(s, deepCut, slope);
    const covered = this.way * (this.line.lengthTo(s) - this.line.lengthTo(start));
    let braked = 0;
    for (let i = 0; i < STEPS && i * STEP < t; i++) {
      const within = Math.min(STEP, t - i * STEP);
      braked += (Math.max(0, plan[2 * i + 1] - plan[2 * i + 3]) * within * (t - i * STEP - within / 2)) / STEP;
    }
    load(other, frame, 0);
    addScaled(deepCut, reject(deepCut, subtract(deepCut, deepCut, cut), other), other, this.usualSpeed * t - covered);
    addScaled(cut, reject(cut, subtract(cut, cut, load(point, probe, Probe.X)), other), other, braked);
    store(variants, 0, cut);
    store(variants, 3, deepCut);
    store(variants, 6, scale(other, other, plan[1] * t - covered));
    for (let i = 0; i < 9; i += 3) resolve(frame, variants, i, out, at + i);
  }

  private learnLimits(s: number): void {
    const speed = work[Now.Speed];
    const elapsed = work[Now.Elapsed];
    const keep = 1 - uptake(elapsed, GRIP_LIFE);
    const seconds = middleOf(Now.Latest) - middleOf(Now.Oldest);
    const gain =
      seconds > 0 ? (length(load(other, work, Now.Latest)) - length(load(other, work, Now.Oldest))) / seconds : 0;
    this.grip = Math.max(this.grip * keep, speed ** 2 / this.roomLine.room(s, this.way), speed / GUESSED_STOP);
    this.topSpeed = Math.max(this.topSpeed * keep, speed);
    if (gain > 0) this.thrust += (gain - this.thrust) * uptake(elapsed, THRUST_LIFE);
  }

  /** Also sets `speedAt`. */
  private distanceAt(t: number): number {
    const index = clamp(Math.floor(t / STEP), 0, STEPS - 1);
    while (planned <= index) this.planStep();
    const within = Math.min(t - index * STEP, STEP);
    const [s, speed, nextS, nextSpeed] = [
      plan[2 * index],
      plan[2 * index + 1],
      plan[2 * index + 2],
      plan[2 * index + 3],
    ];
    this.speedAt = Math.max(speed / 4, speed + ((nextSpeed - speed) * within) / STEP);
    const covered = ((speed + this.speedAt) / 2) * within + this.speedAt * (t - index * STEP - within);
    return s + ((nextS - s) * covered) / (((speed + nextSpeed) / 2) * STEP);
  }

  private planStep(): void {
    const { line, way } = this;
    const at = 2 * planned++;
    const [s, speed] = [plan[at], plan[at + 1]];
    const allowed = Math.sqrt(this.grip * GRIP_IN_HAND * this.roomLine.room(s + way * speed * STEP, way));
    const thrust = this.thrust * clamp(3 * (SPEED_IN_HAND - speed / this.topSpeed), 0, 1);
    const next = Math.max(speed * 0.7, Math.min(speed + thrust * STEP, speed + (allowed - speed) * RESPONSE));
    line.sample(s + (way * speed * STEP) / 2, point, slope);
    plan[at + 2] = s + (way * ((speed + next) / 2) * STEP) / Math.max(0.3, length(slope));
    plan[at + 3] = next;
  }
}
