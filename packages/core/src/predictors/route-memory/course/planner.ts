import { clamp, uptake } from '../../../math/scalar.js';
import { dot, length, scale, vec3 } from '../../../math/vector.js';
import type { Course, Projection } from '../../../types/course.js';
import { follow, Pass, trailPoint } from '../passes/index.js';
import type { Kinematics } from '../state/kinematics.js';
import type { MotionStats } from '../state/stats.js';
import { Trail } from '../store/index.js';
import { CourseEdges } from './edges.js';
import { drivingLine, sampleLine } from './line.js';

/** Drivers cut corners over about this many seconds of travel. */
const CUT_SECONDS = 0.35;
/** A drive is planned in steps of this many seconds, from a few behind the entity to `AHEAD` past the lead. */
const STEP = 0.2;
const STEPS_BEHIND = 3;
const AHEAD = 4.5;
const LONGEST_PLAN = 15;
/** The seconds over which the entity's limits are learned. */
const GRIP_LIFE = 20;
const THRUST_LIFE = 3;
/** Until it has taken a corner, it is thought able to stop in this many seconds. */
const GUESSED_STOP = 3.5;
/** Its true limits lie this far beyond the most that it has shown. */
const GRIP_MARGIN = 1.05;
const SPEED_MARGIN = 1.4;
/** The share of the way to the allowed speed that one step closes. */
const RESPONSE = 0.6;

const point = trailPoint();

/** Makes a pass of a course, driven as one entity has shown it can: cutting corners, and braking for them. */
export class CoursePlanner {
  readonly edges: CourseEdges | undefined;
  readonly #course: Course;
  readonly #projection: Projection = { distance: 0, point: vec3(), gap: 0 };
  #isNear = false;
  /** 1 if it drives the course forwards, and −1 if backwards. */
  #way = 1;
  /** Which driving line suits its speed. */
  #level = Number.NaN;
  /** The hardest cornering, and the usual speeding up. */
  #grip = 0;
  #thrust = 0;

  constructor(course: Course) {
    this.#course = course;
    this.edges = course.widthAt(0) === undefined ? undefined : new CourseEdges(course);
  }

  observe({ position, velocity, speed, elapsed, shortTrend }: Kinematics, stats: MotionStats): void {
    const course = this.#course;
    const projection = this.#projection;
    const near = projection.distance + this.#way * speed * elapsed;
    course.project(position, this.#isNear && elapsed > 0 ? { near } : { direction: velocity }, projection);
    const onward = dot(velocity, course.tangentAt(projection.distance, point.velocity));
    const usualSpeed = Math.max(stats.speed, speed / 2);
    const leeway = (course.widthAt(projection.distance) ?? 0) / 2;
    this.#isNear = projection.gap < leeway + usualSpeed / 2 && Math.abs(onward) >= speed / 2;
    this.#way = Math.sign(onward) || this.#way;
    this.edges?.observe(position, projection, onward);
    if (speed === 0) return;

    const level = 2 * Math.log2(usualSpeed * CUT_SECONDS);
    if (!(Math.abs(level - this.#level) < 0.8)) this.#level = Math.round(level);
    const room = sampleLine(drivingLine(course, this.#way, this.#level), this.#start(), point).odometer;
    const cornering = this.#isNear ? (speed * speed) / room : 0;
    this.#grip = Math.max(this.#grip * (1 - uptake(elapsed, GRIP_LIFE)), cornering, speed / GUESSED_STOP);
    if (shortTrend.x > 0) this.#thrust += (shortTrend.x - this.#thrust) * uptake(elapsed, THRUST_LIFE);
  }

  /** A pass from where the entity is, after `observe`; or nothing if it is not driving the course. */
  plan(latest: Kinematics, stats: MotionStats, lead: number): Pass | undefined {
    if (latest.speed === 0) return undefined;
    const line = drivingLine(this.#course, this.#way, this.#level);
    const trail = new Trail();
    let { speed } = latest;
    let along = this.#start() - STEPS_BEHIND * STEP * speed;
    for (let i = -STEPS_BEHIND; i * STEP < Math.min(lead + AHEAD, LONGEST_PLAN); i++) {
      // The line is shorter than the course where it cuts a corner.
      const stretch = Math.max(0.3, length(sampleLine(line, along, point).velocity));
      trail.append(1000 * i * STEP, point.position, scale(point.velocity, point.velocity, speed / stretch));
      const room = Math.max(0, sampleLine(line, along + speed * STEP, point).odometer);
      const allowed = Math.sqrt(this.#grip * GRIP_MARGIN * room);
      const thrust = this.#thrust * clamp(3 * (SPEED_MARGIN - speed / stats.topSpeed), 0, 1);
      const next = i < 0 ? speed : speed + clamp((allowed - speed) * RESPONSE, -0.3 * speed, thrust * STEP);
      along += ((speed + next) * STEP) / (stretch + Math.max(0.3, length(point.velocity)));
      speed = next;
    }
    const pass = new Pass(trail, 0, STEPS_BEHIND, true);
    return follow(pass, latest, stats.speed, lead) ? pass : undefined;
  }

  /** How far along the course the entity is, the way that it drives. */
  #start(): number {
    return this.#way > 0 ? this.#projection.distance : this.#course.length - this.#projection.distance;
  }
}
