import type { Motion } from '../../math/motion.js';
import { fromAxisAngle, multiply, type Quat, quat, rotate } from '../../math/quaternion.js';
import { modulo } from '../../math/scalar.js';
import { cross, dot, length, normalize, reject, scale, type Vec3, vec3 } from '../../math/vector.js';
import type { Observation, Tracker, TrackerContext } from '../../types/predictor.js';
import { Arrivals, HORIZON_MS } from './arrivals.js';
import { Fade, Simulation } from './fade.js';
import type { RazorSettings } from './options.js';
import type { RacingLine } from './racing-line.js';
import { Steering } from './steering.js';

const LONGEST_PENALTY_SECONDS = 2;
const PENALTY_PACE = 1 / 2;
const REJOIN_SHARE = 1 / 4;
/** Without widths, the road is taken to reach as far to each side as the car travels in this many seconds. */
const TOLERANCE_SECONDS = 0.15;
/** Below this share of its top speed, the way that a car moves says nothing of the way that it faces. */
const CRAWL_SHARE = 0.05;
/** Spreads the places where cars are first seen, however near each other, over the whole range of variation. */
const SCATTER = 997;

const arrival = /* @__PURE__ */ new Simulation();
const direction = vec3();
const nose = vec3();
const pitch = quat();

/** Runs one car along a racing line. */
export class LineTracker implements Tracker {
  readonly horizon = HORIZON_MS;
  readonly orient?: (time: number, out: Quat) => void;
  private readonly arrivals: Arrivals;
  private readonly fade: Fade;
  private readonly steering: Steering | undefined;
  /** With `up`, the axes in which headings are measured. */
  private readonly ahead = vec3();
  private readonly left = vec3();
  /** The newest snapshot, on the line. */
  private readonly seen = { time: 0, s: 0, speed: 0 };
  private topSpeed = 0;
  /** 1 if the car faces the way that the line runs, and −1 if not. */
  private facing = 1;
  private lean: number | undefined;

  constructor(
    private readonly line: RacingLine,
    private readonly settings: RazorSettings,
    private readonly context: TrackerContext,
  ) {
    this.arrivals = new Arrivals(context.history);
    this.fade = new Fade(settings.fade);
    normalize(this.ahead, reject(this.ahead, context.forward, context.up));
    cross(this.left, context.up, this.ahead);
    if (!settings.steering) return;
    const lookAhead = settings.steering.lookAhead / 1000;
    const steering = new Steering(settings.steering, (t) => this.headingOf(this.directionAt(t, lookAhead)));
    this.steering = steering;
    this.orient = (time, out) => this.turn(steering, this.arrivals.secondsAt(time), out);
  }

  observe(observation: Observation): void {
    const { arrivals, fade, steering } = this;
    arrivals.record(observation);
    if (!arrivals.restarts) steering?.advance(arrivals.elapsed);
    this.simulate(observation);
    this.face(observation);
    arrival.advance(arrivals.age);
    if (arrivals.restarts) {
      fade.reset(arrival);
      steering?.reset(this.headingOf(this.directionAt(0, 0)));
    } else fade.arrive(arrival, arrivals.elapsed, arrivals.interval);
  }

  sample(time: number, out: Motion): void {
    const { fade } = this;
    fade.evaluate(this.arrivals.secondsAt(time));
    this.line.place(out, fade.value, fade.speed, this.lean ?? 0);
  }

  /** Projects a snapshot onto the line, and writes its simulation into `arrival`. */
  private simulate(observation: Observation): void {
    const { line, seen } = this;
    const { time, velocity, teleport } = observation;
    const { penalty, variation } = this.settings;
    this.topSpeed = Math.max(this.topSpeed, length(velocity));
    const roadside = this.roadsideAt(seen.s);
    const expected = teleport ? undefined : seen.s + (seen.speed * (time - seen.time)) / 1000;
    seen.time = time;
    seen.s = line.project(observation, expected, roadside);
    seen.speed = dot(velocity, line.course.tangentAt(seen.s, direction));
    this.lean ??= variation * modulo((SCATTER * (seen.s + line.gap)) / line.step, 1);

    arrival.start = seen.s;
    arrival.speed = seen.speed;
    arrival.slowing = arrival.slowFor = 0;
    if (!penalty) return;
    const excess = line.gap - (penalty.tolerance ?? this.roadsideAt(seen.s));
    if (excess <= 0) return;
    const rejoinSeconds = excess / (penalty.rejoinSpeed ?? REJOIN_SHARE * length(velocity));
    arrival.slowing = seen.speed * (1 - PENALTY_PACE);
    arrival.slowFor = Math.min(rejoinSeconds, LONGEST_PENALTY_SECONDS) / (1 - PENALTY_PACE);
  }

  /** Half the width of the road, read at the same share of the lap. */
  private roadsideAt(s: number): number {
    const { course = this.line.course } = this.context;
    const width = course.widthAt((s * course.length) / this.line.course.length);
    return width === undefined ? TOLERANCE_SECONDS * this.topSpeed : width / 2;
  }

  private face({ rotation, sent }: Observation): void {
    const { s, speed } = this.seen;
    if (sent.rotation) {
      this.facing = Math.sign(dot(rotate(nose, this.ahead, rotation), this.line.direction(direction, s))) || 1;
    } else if (Math.abs(speed) > CRAWL_SHARE * this.topSpeed) this.facing = Math.sign(speed);
  }

  /** The way that the line runs, as the car faces, where it will be `lookAhead` seconds after `t`. */
  private directionAt(t: number, lookAhead: number): Vec3 {
    const { fade } = this;
    fade.evaluate(t);
    return scale(direction, this.line.direction(direction, fade.value + fade.pace * lookAhead), this.facing);
  }

  private headingOf(way: Vec3): number {
    return Math.atan2(dot(way, this.left), dot(way, this.ahead));
  }

  private turn(steering: Steering, t: number, out: Quat): void {
    const { up } = this.context;
    fromAxisAngle(out, up, steering.angleAt(t));
    const way = this.directionAt(t, 0);
    const climb = Math.atan2(dot(way, up), length(reject(nose, way, up)));
    multiply(out, out, fromAxisAngle(pitch, this.left, -climb));
  }
}
