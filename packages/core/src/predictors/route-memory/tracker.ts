import { motion } from '../../math/hermite.js';
import { clamp, uptake } from '../../math/scalar.js';
import { copy, dot, type Vec3 } from '../../math/vector.js';
import type { SnapshotHistory } from '../../remotes/history.js';
import { Recorder } from '../../routes/recorder.js';
import { memoryOf } from '../../routes/routes.js';
import type { Motion, Observation, Tracker, TrackerContext } from '../predictor.js';
import { CourseDriver } from './course/driver.js';
import { findFloors } from './floors.js';
import { type Forecast, predict, proposeRoute } from './forecast.js';
import { learnHabits } from './habits.js';
import { measure, turnAxes } from './kinematics.js';
import { learnLoyalty } from './loyalty.js';
import { Matches, matchPasses } from './matching.js';
import type { Pass } from './pass.js';
import { Situation } from './situation.js';
import { onParabola, Piece } from './spline.js';
import { findAbove } from './vertical.js';

/** All in seconds. Forecasts are a quarter of the lead apart, within bounds: old data knows no fine detail. */
const COARSEST_STEP = 0.3;
/** Beyond the time for which it is made, the trajectory goes on in pieces of this length, up to an hour. */
const PIECE = 0.25;
const LONGEST = 3600;
const HORIZONS = { reckoning: 1.5, course: 4, route: 12 };
/** An entity is on a route while it is this like the route's passes. It is trusted to stay once it has for a while. */
const ON_ROUTE_MISMATCH = 12;
const SECONDS_TO_TRUST = 3;

const [from, to] = [motion(), motion()];

export class RouteMemoryTracker implements Tracker {
  model: keyof typeof HORIZONS = 'reckoning';
  horizon = 0;
  /** A miss on a known route stays on the road, so it can be hidden at leisure. Elsewhere it shows. */
  urgency = 1;
  readonly situation = new Situation();
  readonly #piece = new Piece();
  /** The snapshot's time in ms, then the seconds from it to each end of the first piece, and the motion at those. */
  #time = 0;
  #begin = 0;
  #end = 0;
  readonly #first = motion();
  readonly #last = motion();
  #passes: Pass[] = [];
  #onRouteFor = 0;
  readonly #forecast: Forecast;
  readonly #history: SnapshotHistory;
  readonly #up: Vec3;
  readonly #recorder: Recorder;
  readonly #matches: Matches;
  readonly #driver: CourseDriver | undefined;

  constructor({ history, routes, course, up }: TrackerContext, forecast: Forecast) {
    this.#forecast = forecast;
    this.#history = history as SnapshotHistory;
    this.#up = up;
    this.#recorder = new Recorder(memoryOf(routes));
    this.#matches = new Matches(memoryOf(routes), this.#recorder.owner);
    this.#driver = course && new CourseDriver(course);
  }

  observe(observation: Observation): void {
    const { situation } = this;
    const { now, habits, vertical, floors, loyalty } = situation;
    const [history, forecast] = [this.#history, this.#forecast];
    measure(now, observation, history);
    findAbove(vertical, now, this.#up);
    turnAxes(now);
    learnHabits(habits, now);
    findFloors(floors, now, vertical, habits.speed);
    if (observation.teleport) this.#recorder.breakTrail();
    this.#recorder.record(history, now.speed > 0);

    // The first piece lasts until the next snapshot is a little overdue.
    const interval = Math.min(history.interval / 1000, COARSEST_STEP);
    const middle = clamp(observation.age / 1000 + 0.6 * interval, 0.6 * interval, LONGEST);
    const step = Math.min(middle, clamp(middle / 4, 0.75 * interval, COARSEST_STEP));
    this.#choosePasses(middle);
    proposeRoute(forecast, situation, this.#passes, middle, step);
    learnLoyalty(loyalty, forecast.hasRoute ? forecast.route : undefined, now, habits);
    this.#predict();
    this.#time = observation.time;
    this.#begin = middle - step;
    this.#end = middle + step;
    onParabola(this.#first, forecast.positions, step, 0);
    onParabola(this.#last, forecast.positions, step, 2);
    this.#join(this.#begin, this.#first, this.#end, this.#last);
    this.#piece.setFloor(dot(now.position, now.axes.above) - forecast.drop, now.axes.above);
    this.#report();
  }

  sample(time: number, out: Motion): void {
    if (!this.#piece.sample(time, out)) this.#sampleElsewhere(time, out);
  }

  #choosePasses(lead: number): void {
    const { now, habits } = this.situation;
    matchPasses(this.#matches, now, habits.speed, lead);
    this.#driver?.observe(now, habits);
    const remembered = this.#matches.passes;
    const planned = remembered.length > 0 ? undefined : this.#driver?.plan(now, habits, lead);
    this.#passes = planned ? [planned] : remembered;
    this.situation.isOnCourse = planned !== undefined;
  }

  #predict(): void {
    const { positions, lead, step } = this.#forecast;
    const { now } = this.situation;
    predict(this.#forecast, this.situation, this.#passes, this.#up);
    for (let i = 0; i < 3; i++) {
      // Nobody can tell when something at rest will set off.
      if (now.speed === 0) copy(positions[i], now.position);
      this.#driver?.fence?.confine(positions[i], lead + (i - 1) * step);
    }
  }

  #report(): void {
    const { hasRoute, route, lead } = this.#forecast;
    const { now, isOnCourse } = this.situation;
    const isFollowing = hasRoute && route.mismatch < ON_ROUTE_MISMATCH;
    const isOnRoute = isFollowing && !isOnCourse;
    this.model = isOnRoute ? 'route' : isFollowing ? 'course' : 'reckoning';
    this.#onRouteFor = isFollowing ? this.#onRouteFor + now.elapsed : 0;
    let known = 0;
    if (this.#onRouteFor > SECONDS_TO_TRUST) for (const pass of this.#passes) known = Math.max(known, pass.left - lead);
    this.horizon = 1000 * clamp(known, HORIZONS.reckoning, HORIZONS[this.model]);
    this.urgency += ((isOnRoute ? 0 : 1) - this.urgency) * uptake(now.elapsed, isOnRoute ? 1 : 10);
  }

  /** Makes the piece that holds a time, as when a snapshot is lost. */
  #sampleElsewhere(time: number, out: Motion): void {
    const history = this.#history;
    // A game that draws behind its snapshots needs no forecast.
    if (time < this.#time && history.sample(Math.max(time, history.time(history.length - 1)), out)) return;
    const t = clamp((time - this.#time) / 1000, 0, LONGEST);
    let [begin, end] = [this.#begin, this.#end];
    if (t > end) {
      begin = end + Math.floor((t - end) / PIECE) * PIECE;
      end = begin + PIECE;
    } else if (t < begin) {
      const length = begin / Math.ceil(begin / PIECE);
      begin = Math.floor(t / length) * length;
      end = begin + length;
    }
    this.#join(begin, this.#motionAt(begin, from), end, this.#motionAt(end, to));
    this.#piece.sample(this.#time + 1000 * clamp(t, begin, end), out);
  }

  #motionAt(t: number, out: Motion): Motion {
    if (Math.abs(t - this.#begin) < 1e-9) return this.#first;
    if (Math.abs(t - this.#end) < 1e-9) return this.#last;
    if (t === 0) return this.situation.now;
    const step = Math.min(t, PIECE);
    proposeRoute(this.#forecast, this.situation, this.#passes, t, step);
    this.#predict();
    return onParabola(out, this.#forecast.positions, step, 1);
  }

  #join(begin: number, first: Motion, end: number, last: Motion): void {
    this.#piece.join(this.#time + 1000 * begin, first, this.#time + 1000 * end, last);
  }
}
