import { motion } from '../math/motion.js';
import { quat } from '../math/quaternion.js';
import { createRoutes } from '../predictors/route-memory/store/routes.js';
import { Estimator } from '../remotes/prediction/estimator.js';
import { SnapshotHistory } from '../remotes/prediction/history.js';
import { lastSnapshot } from '../remotes/prediction/last-snapshot.js';
import { Path } from '../remotes/prediction/path.js';
import { DrawnRotation } from '../remotes/rotation/index.js';
import { TeleportDetector } from '../remotes/teleport-detector.js';
import type { World } from '../remotes/world.js';
import { Cadence, Instant, SenderClock } from '../timing/index.js';
import type { EntityOptions } from '../types/options.js';
import type { Observation } from '../types/predictor.js';

/** What a receiver would predict over a link with no delay: its stages, less timing and convergence. */
export class ReceiverModel {
  readonly pose = { ...motion(), rotation: quat() };
  readonly #cadence = new Cadence();
  readonly #teleports = new TeleportDetector();
  readonly #history = new SnapshotHistory(this.#cadence, this.#teleports);
  readonly #estimator = new Estimator();
  readonly #path = new Path(new SenderClock());
  readonly #instant = new Instant();
  readonly #rotation: DrawnRotation;
  readonly #options: EntityOptions;
  readonly #world: World;

  constructor(options: EntityOptions, world: World) {
    const { up, forward, wrapping, warn } = world;
    const context = { history: this.#history, routes: createRoutes(), course: options.course || undefined };
    this.#path.tracker = (options.predictor || lastSnapshot).createTracker({ ...context, up, forward, wrapping, warn });
    this.#rotation = new DrawnRotation(this.#path, this.#estimator.rotation, world);
    this.#options = options;
    this.#world = world;
  }

  /** Takes a snapshot as it is sent. */
  observe(observation: Observation): void {
    const { time, position, velocity } = observation;
    const history = this.#history;
    const { tracker, timeout } = this.#path;
    this.#world.wrapping.unwrap(position, history.length > 0 ? this.#teleports.position : position);
    this.#cadence.add(time);
    const { interval } = history;
    this.#teleports.observe(observation, interval);
    if (observation.teleport) history.length = 0;
    history.changedAt = time;
    this.#estimator.complete(observation, history);
    history.insert(time, position, velocity, 0);
    tracker.observe(observation);
    this.#rotation.heading.observe(observation, interval, true);
    timeout.expect(observation, this.#options, tracker, { interval, jitter: 0, lateness: 0 }, false);
  }

  /** Moves `pose` to `time`. */
  update(time: number): void {
    this.#instant.drawTime = time;
    this.#path.sample(time, this.pose);
    this.#rotation.predict(this.#instant, this.pose.rotation);
  }
}
