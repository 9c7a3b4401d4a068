import type { Course, Projection } from '../../course/course.js';
import { clamp, uptake } from '../../math/scalar.js';
import { addScaled, dot, length, normalize, reject, scale, subtract, type Vec3, vec3 } from '../../math/vector.js';
import type { Motion } from '../predictor.js';
import { Faith, mismatchOf } from './faith.js';
import { type Guide, SECONDS_TO_LOYALTY } from './guide.js';
import { middleOf, type Present } from './present.js';
import { type SmoothedCourse, smoothedCourse } from './smoothed-course.js';
import {
  ACCELERATION,
  byTerm,
  LOOSE_DOUBTS as DOUBTS,
  EARLY,
  FIRST_VARIANT,
  HABIT,
  INSIDE,
  LATE,
  TREND,
  VELOCITY,
} from './terms.js';

const [CUT, USUAL_SPEED, PRESENT_SPEED] = [FIRST_VARIANT, FIRST_VARIANT + 1, FIRST_VARIANT + 2];
const PRIORS = [
  byTerm({
    [VELOCITY]: 0.5,
    [ACCELERATION]: 0.6,
    [TREND]: 0.2,
    [LATE]: 0.6,
    [INSIDE]: 0.9,
    [USUAL_SPEED]: 0.15,
    [PRESENT_SPEED]: 0.2,
  }),
  byTerm({ [VELOCITY]: 1, [ACCELERATION]: 0.5, [CUT]: 0.4, [EARLY]: -0.2 }),
  byTerm({ [VELOCITY]: 0.6, [HABIT]: 0.5, [CUT]: -0.3 }),
];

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

const [point, slope, other] = [vec3(), vec3(), vec3()];

/** Drives the course as the entity has shown it can: cutting corners, braking for them, and speeding up after. */
export class CourseGuide implements Guide {
  readonly name = 'course';
  readonly promise = 0.5;
  loyalty = 0;
  readonly horizon = 4000;
  readonly priors = PRIORS;
  readonly doubts = DOUBTS;
  readonly paceLife = 3;
  readonly lineLife = 1.3;
  private readonly projection: Projection = { distance: 0, point: vec3(), gap: 0 };
  private readonly faith = new Faith(1);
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
  /** The plan: distance along the course and speed, at each step worked out so far. */
  private readonly plan = new Float64Array(2 * (STEPS + 1));
  private planned = 0;
  private usualSpeed = 0;
  private speedAt = 0;

  constructor(private readonly course: Course) {}

  prepare(present: Present): number {
    const { course, projection } = this;
    const { position, direction, speed, elapsed } = present;
    const usualSpeed = Math.max(present.typicalSpeed, speed / 2);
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
    this.learnLimits(present, s);
    this.plan[0] = s;
    this.plan[1] = speed;
    this.planned = 0;
    this.usualSpeed = usualSpeed;
    const mismatch = mismatchOf((projection.gap / usualSpeed) ** 2, 1 - alignment ** 2);
    return fit / (1 + (this.faith.surprise(mismatch, elapsed) / (present.lead + 0.2)) ** 2);
  }

  sample(t: number, { position, velocity }: Motion): void {
    this.line.sample(this.distanceAt(t), position, slope);
    scale(velocity, slope, (this.way * this.speedAt) / length(slope) || 0);
  }

  /** Sideways: two lines that cut more and more. Along: drivers who never brake, or hold their usual or present speed. */
  vary(t: number, { position, velocity }: Motion, [cut, deepCut, steady]: readonly Vec3[]): void {
    const s = this.distanceAt(t);
    const start = this.plan[0];
    const cutLine = smoothedCourse(this.course, this.level + 2);
    cutLine.sample(s, cut, slope);
    smoothedCourse(this.course, this.level + 4).sample(s, deepCut, slope);
    const covered = this.way * (this.line.lengthTo(s) - this.line.lengthTo(start));
    let braked = 0;
    for (let i = 0; i < STEPS && i * STEP < t; i++) {
      const within = Math.min(STEP, t - i * STEP);
      braked +=
        (Math.max(0, this.plan[2 * i + 1] - this.plan[2 * i + 3]) * within * (t - i * STEP - within / 2)) / STEP;
    }
    normalize(other, velocity);
    addScaled(deepCut, reject(deepCut, subtract(deepCut, deepCut, cut), other), other, this.usualSpeed * t - covered);
    addScaled(cut, reject(cut, subtract(cut, cut, position), other), other, braked);
    scale(steady, other, this.plan[1] * t - covered);
  }

  private learnLimits({ speed, elapsed, readings: [now, , before] }: Present, s: number): void {
    const keep = 1 - uptake(elapsed, GRIP_LIFE);
    const seconds = middleOf(now) - middleOf(before);
    const gain = seconds > 0 ? (length(now.velocity) - length(before.velocity)) / seconds : 0;
    this.grip = Math.max(this.grip * keep, speed ** 2 / this.roomLine.room(s, this.way), speed / GUESSED_STOP);
    this.topSpeed = Math.max(this.topSpeed * keep, speed);
    if (gain > 0) this.thrust += (gain - this.thrust) * uptake(elapsed, THRUST_LIFE);
  }

  /** Also sets `speedAt`. */
  private distanceAt(t: number): number {
    const { plan } = this;
    const index = clamp(Math.floor(t / STEP), 0, STEPS - 1);
    while (this.planned <= index) this.planStep();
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
    const { plan, line, way } = this;
    const at = 2 * this.planned++;
    const [s, speed] = [plan[at], plan[at + 1]];
    const allowed = Math.sqrt(this.grip * GRIP_IN_HAND * this.roomLine.room(s + way * speed * STEP, way));
    const thrust = this.thrust * clamp(3 * (SPEED_IN_HAND - speed / this.topSpeed), 0, 1);
    const next = Math.max(speed * 0.7, Math.min(speed + thrust * STEP, speed + (allowed - speed) * RESPONSE));
    line.sample(s + (way * speed * STEP) / 2, point, slope);
    plan[at + 2] = s + (way * ((speed + next) / 2) * STEP) / Math.max(0.3, length(slope));
    plan[at + 3] = next;
  }
}
