import type { Motion } from '../../math/motion.js';
import { clamp, uptake } from '../../math/scalar.js';
import { dot, scale, type Vec3 } from '../../math/vector.js';
import type { History, Observation, Tracker, TrackerContext } from '../../types/predictor.js';
import { CourseDriver } from './course/driver.js';
import { planeOf } from './course/plane.js';
import { type Forecast, predict, proposeRoute } from './forecast.js';
import { learnLoyalty } from './loyalty.js';
import { Matches, matchPasses } from './matching.js';
import type { Pass } from './pass.js';
import { Situation, updateSituation } from './situation.js';
import { Recorder } from './store/recorder.js';
import { memoryOf } from './store/routes.js';
import { LazyTrajectory, LONGEST } from './trajectory.js';

/** All in seconds. A forecast's positions are a quarter of the lead apart, up to this: old data knows no fine detail. */
const COARSEST_STEP = 0.3;
const HORIZONS = { reckoning: 1.5, course: 4, route: 12 };
/** A miss on a known route stays on the road, so it can be hidden at leisure. Elsewhere it shows. */
const URGENCIES = { reckoning: 1, course: 0.5, route: 0 };
/** An entity is on a route while it is this like the route's passes. It is trusted to stay once it has for a while. */
const ON_ROUTE_MISMATCH = 12;
const SECONDS_TO_TRUST = 3;
/** The plan on a course fits the entity's own grip, so it counts for this many passes of another driver. */
const PLAN_WORTH = 3;

export class RouteMemoryTracker implements Tracker {
  model: keyof typeof HORIZONS = 'reckoning';
  horizon = 0;
  urgency = URGENCIES.reckoning;
  readonly situation = new Situation();
  readonly #trajectory: LazyTrajectory;
  #passes: Pass[] = [];
  #onRouteFor = 0;
  readonly #forecast: Forecast;
  readonly #history: History;
  readonly #up: Vec3;
  readonly #recorder: Recorder;
  readonly #matches: Matches;
  readonly #driver: CourseDriver | undefined;

  constructor({ history, routes, course, up }: TrackerContext, forecast: Forecast) {
    const { now, vertical } = this.situation;
    this.#forecast = forecast;
    this.#history = history;
    this.#up = up;
    this.#recorder = new Recorder(memoryOf(routes));
    this.#matches = new Matches(memoryOf(routes), this.#recorder.owner);
    this.#driver = course && new CourseDriver(course);
    // A course that is not level tells the plane before the entity's first turn can.
    if (course && Math.abs(dot(planeOf(course), up)) < 0.9) scale(vertical.turning, planeOf(course), 1e-30);
    this.#trajectory = new LazyTrajectory(now, now.axes.above, (lead, step) => {
      proposeRoute(forecast, this.situation, this.#passes, lead, step);
      return this.#predict();
    });
  }

  observe(observation: Observation): void {
    const { situation } = this;
    const { now, habits, loyalty } = situation;
    const history = this.#history;
    const forecast = this.#forecast;
    updateSituation(situation, observation, history, this.#up);
    if (observation.teleport) this.#recorder.breakTrail();
    this.#recorder.record(history, now.speed > 0);

    // The forecast is for the middle of the time for which it will be drawn, and smoothing shows it a little longer.
    const interval = Math.min(history.interval / 1000, COARSEST_STEP);
    const lead = clamp(observation.age, 0, LONGEST) / 1000 + 0.6 * interval;
    const step = Math.min(lead, clamp(lead / 4, 0.75 * interval, COARSEST_STEP));
    this.#choosePasses(lead);
    proposeRoute(forecast, situation, this.#passes, lead, step);
    learnLoyalty(loyalty, forecast.hasRoute ? forecast.route : undefined, now, habits);
    if (loyalty.hasBrokenAway) {
      this.#passes = [];
      forecast.hasRoute = false;
      this.urgency = 1;
    }
    const positions = this.#predict();
    this.#trajectory.restart(
      observation.time,
      dot(now.position, now.axes.above) - forecast.drop,
      positions,
      lead,
      step,
    );
    this.#report();
  }

  sample(time: number, out: Motion): void {
    if (!this.#trajectory.first.sample(time, out)) this.#sampleOther(time, out);
  }

  #sampleOther(time: number, out: Motion): void {
    const history = this.#history;
    // A game that draws behind its snapshots needs no forecast.
    if (time < history.time(0) && history.sample(Math.max(time, history.time(history.length - 1)), out)) return;
    this.#trajectory.sampleOther(time, out);
  }

  /** Remembered passes; and one planned on the course, until there are two of those or the entity has its own. */
  #choosePasses(lead: number): void {
    const { now, habits } = this.situation;
    matchPasses(this.#matches, now, habits.speed, lead);
    this.#driver?.observe(now, habits);
    const remembered = this.#matches.passes;
    const needsPlan = remembered.length === 0 || (remembered.length === 1 && !remembered[0].isOwn);
    const planned = needsPlan ? this.#driver?.plan(now, habits, lead) : undefined;
    if (planned && remembered.length > 0) planned.worth = PLAN_WORTH * remembered[0].worth;
    this.#passes = planned ? [...remembered, planned] : remembered;
    this.situation.isOnCourse = planned !== undefined;
  }

  #predict(): Vec3[] {
    const { positions, lead, step } = this.#forecast;
    predict(this.#forecast, this.situation, this.#passes, this.#up);
    for (let i = 0; i < 3; i++) this.#driver?.fence?.confine(positions[i], lead + (i - 1) * step);
    return positions;
  }

  #report(): void {
    const { hasRoute, route, lead } = this.#forecast;
    const { now, isOnCourse } = this.situation;
    const isFollowing = hasRoute && route.mismatch < ON_ROUTE_MISMATCH;
    this.model = isFollowing ? (isOnCourse ? 'course' : 'route') : 'reckoning';
    this.#onRouteFor = isFollowing ? this.#onRouteFor + now.elapsed : 0;
    const isTrusted = this.#onRouteFor > SECONDS_TO_TRUST;
    let known = 0;
    if (isTrusted) for (const pass of this.#passes) known = Math.max(known, pass.left - lead);
    this.horizon = 1000 * clamp(known, HORIZONS.reckoning, HORIZONS[this.model]);
    // Players on foot cross each other's routes all the time, and keep to none.
    const urgency = isFollowing && !isTrusted ? this.urgency : URGENCIES[this.model];
    this.urgency += (urgency - this.urgency) * uptake(now.elapsed, urgency < this.urgency ? 1 : 10);
  }
}
