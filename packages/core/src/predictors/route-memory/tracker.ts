import type { Motion } from '../../math/motion.js';
import { clamp, uptake } from '../../math/scalar.js';
import { dot, scale, type Vec3 } from '../../math/vector.js';
import type { History, Observation, Tracker, TrackerContext } from '../../types/predictor.js';
import { CoursePlanner, planeOf } from './course/index.js';
import { type Forecast, predict, prepareForecast } from './forecast/forecast.js';
import { type Pass, PassMatcher } from './passes/index.js';
import { updateDeviation } from './state/deviation.js';
import { EntityState, updateState } from './state/state.js';
import { memoryOf, Recorder } from './store/index.js';
import { LazyTrajectory, LONGEST } from './trajectory/trajectory.js';

/** All in seconds. A forecast's positions are a quarter of the lead apart, up to this: old data knows no fine detail. */
const COARSEST_STEP = 0.3;
const HORIZONS = { reckoning: 1.5, course: 4, route: 12 };
/** A miss on a known route stays on the road, so it can be hidden at leisure. Elsewhere it shows. */
const URGENCIES = { reckoning: 1, course: 0.5, route: 0 };
/** An entity is on a route while it is this like the route's passes. It is trusted to stay once it has for a while. */
const ON_ROUTE_MISMATCH = 12;
const SECONDS_TO_TRUST = 3;
/** The plan on a course fits the entity's own grip, so it counts for this many passes of another driver. */
const PLAN_SCORE = 3;

/** Runs the predictor's stages for one entity. */
export class RouteMemoryTracker implements Tracker {
  model: keyof typeof HORIZONS = 'reckoning';
  horizon = 0;
  urgency = URGENCIES.reckoning;
  readonly state = new EntityState();
  readonly #trajectory: LazyTrajectory;
  #passes: Pass[] = [];
  #onRouteFor = 0;
  readonly #forecast: Forecast;
  readonly #history: History;
  readonly #up: Vec3;
  readonly #recorder: Recorder;
  readonly #matcher: PassMatcher;
  readonly #planner: CoursePlanner | undefined;

  constructor({ history, routes, course, up, wrapping }: TrackerContext, forecast: Forecast) {
    const { latest, vertical } = this.state;
    this.#forecast = forecast;
    this.#history = history;
    this.#up = up;
    this.#recorder = new Recorder(memoryOf(routes));
    this.#matcher = new PassMatcher(memoryOf(routes), this.#recorder.owner, wrapping);
    this.#planner = course && new CoursePlanner(course);
    // A course that is not level tells the plane before the entity's first turn can.
    if (course && Math.abs(dot(planeOf(course), up)) < 0.9) scale(vertical.turning, planeOf(course), 1e-30);
    this.#trajectory = new LazyTrajectory(latest, latest.axes.above, (lead, step) => {
      prepareForecast(forecast, this.state, this.#passes, lead, step);
      return this.#predict();
    });
  }

  observe(observation: Observation): void {
    const { state } = this;
    const { latest, stats, deviation } = state;
    const history = this.#history;
    const forecast = this.#forecast;
    updateState(state, observation, history, this.#up);
    if (observation.teleport) this.#recorder.breakTrail();
    this.#recorder.record(history, latest.speed > 0);

    // The forecast is for the middle of the time for which it will be drawn, and smoothing shows it a little longer.
    const interval = Math.min(history.interval / 1000, COARSEST_STEP);
    const lead = clamp(observation.age, 0, LONGEST) / 1000 + 0.6 * interval;
    const step = Math.min(lead, clamp(lead / 4, 0.75 * interval, COARSEST_STEP));
    this.#choosePasses(lead);
    prepareForecast(forecast, state, this.#passes, lead, step);
    updateDeviation(deviation, forecast.hasRoute ? forecast.route : undefined, latest, stats);
    if (deviation.isOutlier) {
      this.#passes = [];
      forecast.hasRoute = false;
      this.urgency = 1;
    }
    const positions = this.#predict();
    const floor = dot(latest.position, latest.axes.above) - forecast.drop;
    this.#trajectory.restart(observation.time, floor, positions, lead, step);
    this.#updateDiagnostics();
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
    const { latest, stats } = this.state;
    const remembered = this.#matcher.match(latest, stats.speed, lead);
    this.#planner?.observe(latest, stats);
    const needsPlan = remembered.length === 0 || (remembered.length === 1 && !remembered[0].isOwn);
    const planned = needsPlan ? this.#planner?.plan(latest, stats, lead) : undefined;
    if (planned && remembered.length > 0) planned.score = PLAN_SCORE * remembered[0].score;
    this.#passes = planned ? [...remembered, planned] : remembered;
    this.state.isOnCourse = planned !== undefined;
  }

  #predict(): Vec3[] {
    const { positions, lead, step } = this.#forecast;
    predict(this.#forecast, this.state, this.#passes, this.#up);
    for (let i = 0; i < 3; i++) this.#planner?.edges?.keepInside(positions[i], lead + (i - 1) * step);
    return positions;
  }

  /** Sets `model`, `horizon` and `urgency`. */
  #updateDiagnostics(): void {
    const { hasRoute, route, lead } = this.#forecast;
    const { latest, isOnCourse } = this.state;
    const isFollowing = hasRoute && route.mismatch < ON_ROUTE_MISMATCH;
    this.model = isFollowing ? (isOnCourse ? 'course' : 'route') : 'reckoning';
    this.#onRouteFor = isFollowing ? this.#onRouteFor + latest.elapsed : 0;
    const isTrusted = this.#onRouteFor > SECONDS_TO_TRUST;
    let known = 0;
    if (isTrusted) for (const pass of this.#passes) known = Math.max(known, pass.left - lead);
    this.horizon = 1000 * clamp(known, HORIZONS.reckoning, HORIZONS[this.model]);
    // Players on foot cross each other's routes all the time, and keep to none.
    const urgency = isFollowing && !isTrusted ? this.urgency : URGENCIES[this.model];
    this.urgency += (urgency - this.urgency) * uptake(latest.elapsed, urgency < this.urgency ? 1 : 10);
  }
}
