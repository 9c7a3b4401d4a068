import { type Course, createRemotes, type Motion, type Vec3 } from '@ghostline/core';
import { createMotionTwin, type Weights } from '@ghostline/twin';
import { type Errors, OUTAGES, outagesAt } from './table.js';

/** One car's states at consecutive ticks, in metres and seconds. */
export interface Run {
  tickRate: number;
  world: Course;
  states: readonly Motion[];
}

/** Gives the predicted position after each of the `OUTAGES`, for each cut: the index of the last state that it may see. */
export type Rival = (run: Run, cuts: readonly number[]) => Vec3[][];

const limit = (value: number, most: number): number => Math.max(-most, Math.min(value, most));
const speedOf = ({ x, z }: Vec3): number => Math.hypot(x, z);
const turnBetween = (a: Vec3, b: Vec3): number => Math.atan2(a.z * b.x - a.x * b.z, a.x * b.x + a.z * b.z);

/** Twice a second, from a second into the run. `evaluate` cuts the race's twin off at the same ticks. */
function cutsIn({ tickRate, states }: Run): number[] {
  const longest = Math.max(...outagesAt(tickRate));
  const cuts = [];
  for (let cut = tickRate - 1; cut + longest < states.length; cut += tickRate / 2) cuts.push(cut);
  return cuts;
}

/** For each of the `OUTAGES`, the distances on the ground from the real car. */
export function score(rival: Rival, run: Run): Errors {
  const cuts = cutsIn(run);
  const predicted = rival(run, cuts);
  return outagesAt(run.tickRate).map((ticks, outage) =>
    cuts.map((cut, i) => {
      const [{ x, z }, real] = [predicted[i][outage], run.states[cut + ticks].position];
      return Math.hypot(x - real.x, z - real.z);
    }),
  );
}

/** Joins the errors of several runs. */
export const pool = (errors: Errors[]): Errors => OUTAGES.map((_, i) => errors.flatMap((each) => each[i]));

export const constantVelocity: Rival = ({ states }, cuts) =>
  cuts.map((cut) => {
    const { position, velocity } = states[cut];
    return OUTAGES.map((t) => ({ ...position, x: position.x + velocity.x * t, z: position.z + velocity.z * t }));
  });

/** The seconds over which `arc` measures its rates. */
const ARC_WINDOW = 0.1;

/**
 * The turn rate since the velocity `before` (at most 3 rad/s) dies away in 1.5 s, and the acceleration (at most 30 m/s²)
 * in 1 s. It returns the position that many seconds on.
 */
export function alongArc(before: Vec3, { position, velocity }: Motion, seconds: number): Vec3 {
  const turnRate = limit(turnBetween(before, velocity) / ARC_WINDOW, 3);
  const acceleration = limit((speedOf(velocity) - speedOf(before)) / ARC_WINDOW, 30);
  const end = { ...position };
  const slice = 0.02;
  for (let time = slice / 2; time < seconds; time += slice) {
    const speed = Math.max(0, speedOf(velocity) - acceleration * Math.expm1(-time));
    const heading = Math.atan2(velocity.x, velocity.z) - turnRate * 1.5 * Math.expm1(-time / 1.5);
    end.x += speed * slice * Math.sin(heading);
    end.z += speed * slice * Math.cos(heading);
  }
  return end;
}

export const arc: Rival = ({ tickRate, states }, cuts) =>
  cuts.map((cut) => {
    const before = states[cut - Math.round(ARC_WINDOW * tickRate)].velocity;
    return OUTAGES.map((seconds) => alongArc(before, states[cut], seconds));
  });

/** Shows `observe` each state in turn, and asks `predict` at each cut, before any later state is seen. */
function replay<Answer>(
  { states }: Run,
  cuts: readonly number[],
  observe: (tick: number, state: Motion) => void,
  predict: (tick: number) => Answer,
): Answer[] {
  let tick = 0;
  return cuts.map((cut) => {
    for (; tick <= cut; tick++) observe(tick, states[tick]);
    return predict(cut);
  });
}

function positionOf(motion: { position: Vec3 } | undefined): Vec3 {
  if (!motion) throw new Error('A predictor gave no position.');
  return { ...motion.position };
}

/** `createRemotes` with the course, no smoothing and no horizon. Each snapshot is drawn as late as the outage is long. */
export const corePredictor: Rival = (run, cuts) => {
  const byOutage = OUTAGES.map((seconds) => {
    const remotes = createRemotes({ course: run.world, convergence: false, horizon: Number.POSITIVE_INFINITY });
    function observe(tick: number, state: Motion): void {
      const time = (1000 * tick) / run.tickRate;
      remotes.receive('car', { time, ...state }, time + 1000 * seconds);
      remotes.update(time + 1000 * seconds);
    }
    return replay(run, cuts, observe, () => positionOf(remotes.pose('car')));
  });
  return cuts.map((_, i) => byOutage.map((positions) => positions[i]));
};

export const motionTwin =
  (weights?: Weights): Rival =>
  (run, cuts) => {
    const { tickRate, world: course } = run;
    const twin = createMotionTwin({ tickRate, course, weights });
    return replay(
      run,
      cuts,
      (tick, state) => twin.observe('car', tick, state),
      (cut) => outagesAt(tickRate).map((ticks) => positionOf(twin.predict('car', cut + ticks))),
    );
  };
