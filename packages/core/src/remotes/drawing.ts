import type { Blend, Convergence, Correction } from '../convergence/convergence.js';
import { spring } from '../convergence/spring.js';
import { motion } from '../math/hermite.js';
import { copyQuat, type Quat, quat, turnBetween, turnBy } from '../math/quaternion.js';
import { clamp } from '../math/scalar.js';
import { isFiniteVector, scale, vec3, zero } from '../math/vector.js';
import { lastSnapshot } from '../predictors/last-snapshot.js';
import type { History, Motion, Observation, Predictor, Tracker, Trajectory } from '../predictors/predictor.js';
import { routeMemory } from '../predictors/route-memory/route-memory.js';
import type { Estimator } from './estimator.js';
import { Heading } from './heading.js';
import type { EntityOptions } from './options.js';
import type { SenderClock } from './sender-clock.js';
import { Silence } from './silence.js';
import type { World } from './world.js';

/** A correction of rotation fades in about this many ms, and more slowly for older data, whose corrections are larger. */
const turnFadeMs = (age: number): number => clamp(40 + age / 8, 40, 220);
const FADES_TO_VANISH = 12;

const DEFAULT_PREDICTOR = /* @__PURE__ */ routeMemory();
const DEFAULT_CONVERGENCE = /* @__PURE__ */ spring();

const target = motion();
const targetRotation = quat();

/** Takes one entity from observations to what is drawn: predictor, then silence, then convergence. */
export class Drawing implements Trajectory {
  readonly silence = new Silence();
  predictor!: Predictor;
  tracker!: Tracker;
  private options: EntityOptions = {};
  private convergence: Convergence | false = false;
  private blend: Blend | undefined;
  private isBlending = false;
  private readonly heading: Heading;
  private readonly correction: Correction = {
    time: 0,
    from: motion(),
    to: this,
    age: 0,
    interval: 0,
    agility: 0,
    peakAgility: 0,
    urgency: 0,
  };
  private readonly drawn: Trajectory = { sample: (time, out) => this.draw(time, out, targetRotation) };
  private readonly fromRotation = quat();
  private readonly turnOffset = vec3();

  constructor(
    private readonly world: World,
    private readonly history: History,
    private readonly clock: SenderClock,
  ) {
    this.heading = new Heading(world.up, world.forward);
  }

  /** Returns whether there is a new tracker, which has yet to observe anything. */
  configure(options: EntityOptions): boolean {
    const predictor = options.predictor === false ? lastSnapshot : (options.predictor ?? DEFAULT_PREDICTOR);
    const convergence = options.convergence ?? predictor.convergence ?? DEFAULT_CONVERGENCE;
    const course = options.course || undefined;
    const isNew = predictor !== this.predictor || course !== (this.options.course || undefined);
    if (isNew) {
      const { routes, up, forward } = this.world;
      const warn = (cause: string, message: string): void => this.world.warn(cause, message);
      this.tracker = predictor.createTracker({ history: this.history, routes, course, up, forward, warn });
    }
    if (convergence !== this.convergence) this.blend = convergence ? convergence.createBlend() : undefined;
    this.predictor = predictor;
    this.convergence = convergence;
    this.options = options;
    return isNew;
  }

  /** Notes what is drawn at `drawTime`, before the trajectory changes, and returns it. */
  depart(drawTime: number): Motion {
    this.draw(drawTime, this.correction.from, this.fromRotation);
    this.correction.time = drawTime;
    this.blend?.depart?.(drawTime, this.drawn);
    return this.correction.from;
  }

  observe(observation: Observation): void {
    this.tracker.observe(observation);
    this.heading.observe(observation, this.options.faceTravel ?? true);
  }

  /** Starts from the departure towards the new trajectory, or at once on it after a jump. */
  rejoin(newest: Observation, isJump: boolean, { agility, peakAgility }: Estimator): void {
    const { correction, history } = this;
    this.silence.expect(newest, this.options, this.tracker, history.interval, this.clock.jitter);
    this.isBlending = !isJump && this.blend !== undefined;
    if (!this.isBlending) return;
    correction.age = Math.max(0, newest.age);
    correction.interval = history.interval;
    correction.agility = agility;
    correction.peakAgility = peakAgility;
    correction.urgency = this.tracker.urgency ?? 0;
    this.blend?.start(correction);
    this.predict(correction.time, target, targetRotation);
    turnBetween(this.turnOffset, targetRotation, this.fromRotation);
  }

  /** The prediction at a draw time, with no smoothing. */
  sample(drawTime: number, out: Motion): void {
    this.predict(drawTime, out);
  }

  draw(drawTime: number, out: Motion, rotation: Quat): void {
    this.predict(drawTime, out, rotation);
    if (this.isBlending) {
      const elapsed = Math.max(0, drawTime - this.correction.time);
      this.blend?.apply(this.correction.time + elapsed, out);
      const fades = elapsed / turnFadeMs(this.correction.age);
      if (fades < FADES_TO_VANISH) turnBy(rotation, rotation, this.turnOffset, Math.exp(-fades));
    }
    this.silence.settle(this.clock.at(drawTime), out, rotation);
    if (isFiniteVector(out.position) && isFiniteVector(out.velocity) && Number.isFinite(rotation.w)) return;
    this.world.warn(
      'finite',
      `"${this.predictor.name}" or its convergence gave no finite pose. Drawing the last snapshot.`,
    );
    this.history.position(0, out.position);
    zero(out.velocity);
    copyQuat(rotation, quat());
  }

  private predict(drawTime: number, out: Motion, rotation?: Quat): void {
    const time = this.clock.at(drawTime);
    const eased = this.silence.easedTime(time);
    this.tracker.sample(eased, out);
    if (rotation && this.tracker.orient) this.tracker.orient(eased, rotation);
    else if (rotation) this.heading.orient(eased, out.velocity, rotation);
    if (eased !== time) scale(out.velocity, out.velocity, this.silence.pace(time));
  }
}
