import type { Course } from '@ghostline/core';
import { type Encoding, type Engine, type Model, roadAhead, type Step } from '@ghostline/twin';
import type { Lesson } from '@ghostline/twin/train';

/** Ticks a second. Some recordings have little more. */
export const LAP_RATE = 10;

/** A recorded car on the ground plane, with no controls. Metres and seconds. */
export interface Body {
  x: number;
  z: number;
  vx: number;
  vz: number;
  /** Along the course. */
  distance: number;
}

interface LapMessages {
  physics: Body;
}

export type LapModel = Model<Body, LapMessages, Course>;
type LapStep = Step<LapMessages, Course>;
type Pair = [number, number];

const STRIDES = 9;
/** The share of a roll-out's drift from its recording that one tick's target takes back. */
const RETURN_SHARE = 0.25;

const speedOf = ({ vx, vz }: Body): number => Math.hypot(vx, vz);
const headingOf = ({ vx, vz }: Body): number => Math.atan2(vx, vz);
const limit = (value: number, most: number): number => Math.max(-most, Math.min(value, most));
const turnBetween = (a: Body, b: Body): number => Math.atan2(a.vz * b.vx - a.vx * b.vz, a.vx * b.vx + a.vz * b.vz);

/** From (x, z) to a body's (ahead, left), or back: it is its own inverse. */
function reframe(body: Body, a: number, b: number): Pair {
  const [sin, cos] = [Math.sin(headingOf(body)), Math.cos(headingOf(body))];
  return [a * sin + b * cos, a * cos - b * sin];
}

export const gapBetween = (a: Body, b: Body): number => Math.hypot(a.x - b.x, a.z - b.z);

export const lapModel = (physics?: Engine<LapMessages, Course, Body>): LapModel => ({
  demultiplex: (body) => ({ physics: body }),
  multiplex: (messages) => messages.physics,
  physics,
});

/** The next motion: how far the position and the velocity depart from constant velocity. */
export const MOTION: Encoding<LapMessages, Course, Body> = {
  name: 'lap motion 1',
  window: [6, 3, 2, 1, 0],
  frameSize: 3,
  contextSize: 2 * STRIDES + 3,
  outputs: 4,
  frame(ticksAgo: number, { past }: LapStep): number[] {
    const [now, then] = [past(0).physics, past(ticksAgo).physics];
    if (ticksAgo === 0) return [speedOf(now), Math.sqrt(speedOf(now)), 0];
    const turn = turnBetween(then, now);
    return [speedOf(now) - speedOf(then), turn, turn * speedOf(now)];
  },
  context({ next: { physics: body }, world }: LapStep): number[] {
    const speed = speedOf(body);
    const stride = 1 + 0.22 * speed;
    const road = roadAhead(
      world,
      { x: body.x, z: body.z, distance: body.distance, heading: headingOf(body), stride },
      STRIDES,
    );
    const haste = road.slice(2).map((turn) => speed * Math.sqrt(Math.abs(turn) / stride));
    return [limit(road[0], 12), ...road.slice(1), ...haste, road[1] * speed];
  },
  decode(outputs: ArrayLike<number>, { next: { physics: body }, world }: LapStep): Body {
    const [dx, dz] = reframe(body, outputs[0], outputs[1]);
    const [dvx, dvz] = reframe(body, outputs[2], outputs[3]);
    const [x, z] = [body.x + body.vx / LAP_RATE + dx, body.z + body.vz / LAP_RATE + dz];
    const { distance } = world.project([x, 0, z], { near: body.distance });
    return { x, z, vx: body.vx + dvx, vz: body.vz + dvz, distance };
  },
};

export const motionLesson: Lesson<Body, LapMessages, Course, 'physics'> = {
  model: lapModel(),
  engine: 'physics',
  encoding: MOTION,
  rollOut: 1.5 * LAP_RATE,
  distance: gapBetween,
  target({ next: { physics: body } }: LapStep, recorded: (ticksOn: 0 | 1) => LapMessages): number[] {
    const [from, to] = [recorded(0).physics, recorded(1).physics];
    const change = (key: keyof Body): number => to[key] - from[key] + RETURN_SHARE * (from[key] - body[key]);
    return [
      ...reframe(body, change('x') - from.vx / LAP_RATE, change('z') - from.vz / LAP_RATE),
      ...reframe(body, change('vx'), change('vz')),
    ];
  },
};

export const constantVelocity = lapModel({
  predict: ({ next: { physics: body } }) => ({
    ...body,
    x: body.x + body.vx / LAP_RATE,
    z: body.z + body.vz / LAP_RATE,
  }),
});

/**
 * The `arc` baseline: the last tick's turn rate (at most 3 rad/s) dies away in 1.5 s, and its acceleration (at most
 * 30 m/s²) in 1 s. It returns the body that many seconds after `now`.
 */
export function alongArc(before: Body, now: Body, seconds: number): Body {
  const turnRate = limit(turnBetween(before, now) * LAP_RATE, 3);
  const acceleration = limit((speedOf(now) - speedOf(before)) * LAP_RATE, 30);
  const body = { ...now };
  const slice = 0.02;
  for (let time = slice / 2; time < seconds; time += slice) {
    const speed = Math.max(0, speedOf(now) - acceleration * Math.expm1(-time));
    const heading = headingOf(now) - turnRate * 1.5 * Math.expm1(-time / 1.5);
    body.x += speed * slice * Math.sin(heading);
    body.z += speed * slice * Math.cos(heading);
  }
  return body;
}
