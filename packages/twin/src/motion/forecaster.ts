import {
  type Course,
  createRemotes,
  type Motion,
  type Routes,
  routeMemory,
  type Tracker,
  type TrackerContext,
  type Vec3,
} from '@ghostline/core';

/** The age given to each snapshot, in ms. The predictor is finest around it, and a greater one does not help long outages. */
const AGE = 300;
/** How long velocities are kept, in ms. */
const KEPT = 1000;

/** Core's default predictor, following one player. Unlike a drawn pose, it answers for any time, in any order. */
export class Forecaster {
  readonly #remotes;
  #tracked: { tracker: Tracker; context: TrackerContext } | undefined;
  /** Oldest first. */
  readonly #recent: { time: number; velocity: Vec3 }[] = [];
  #position: Vec3 = { x: 0, y: 0, z: 0 };

  constructor(course: Course | undefined, routes?: Routes) {
    const predictor = routeMemory();
    const createTracker = (context: TrackerContext): Tracker => {
      this.#tracked = { tracker: predictor.createTracker(context), context };
      return this.#tracked.tracker;
    };
    this.#remotes = createRemotes({ predictor: { ...predictor, createTracker }, convergence: false, course, routes });
  }

  /** Takes the state at `time`, in ms. Returns false if core refused it, which warns of the cause. */
  observe(time: number, { position, velocity }: Motion): boolean {
    if (this.#remotes.receive('player', { time, position, velocity }, time + AGE) !== 'accepted') return false;
    this.#remotes.update(time + AGE);
    const { history } = this.#tracking.context;
    // Core starts its history afresh at a teleport.
    if (history.length === 1) this.#recent.length = 0;
    this.#position = history.position(0, { x: 0, y: 0, z: 0 });
    this.#recent.push({ time, velocity: history.velocity(0, { x: 0, y: 0, z: 0 }) });
    while (this.#recent[0].time < time - KEPT) this.#recent.shift();
    return true;
  }

  get #tracking(): { tracker: Tracker; context: TrackerContext } {
    if (!this.#tracked) throw new Error('Ghostline: a forecast needs an observed state');
    return this.#tracked;
  }

  get latest(): Motion {
    return { position: this.#position, velocity: this.velocityBefore(0) };
  }

  /** What the forecast rests on: `'route'`, `'course'` or `'reckoning'`. */
  get basis(): string | undefined {
    return this.#tracking.tracker.model;
  }

  /** The observed velocity nearest to `seconds` before the latest state. */
  velocityBefore(seconds: number): Vec3 {
    const wanted = this.#recent[this.#recent.length - 1].time - 1000 * seconds;
    return this.#recent.reduce((best, each) =>
      Math.abs(each.time - wanted) < Math.abs(best.time - wanted) ? each : best,
    ).velocity;
  }

  /** The forecast for `seconds` after the latest state. */
  after(seconds: number): Motion {
    const { tracker, context } = this.#tracking;
    const motion = { position: { x: 0, y: 0, z: 0 }, velocity: { x: 0, y: 0, z: 0 } };
    tracker.sample(context.history.time(0) + 1000 * seconds, motion);
    return motion;
  }
}
