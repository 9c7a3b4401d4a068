import { createRemotes, straightLine, type Vec3 } from '@ghostline/core';
import type { CarState, TruthSample } from '../protocol/messages.js';
import { TICK_MS } from '../sim/ticks.js';
import { ErrorTotals } from './error-totals.js';
import type { Emitter } from './events.js';
import { type CarPath, createCarPath, extendPath, truePoseAt } from './truth.js';
import type { CarSnapshot, TruePose } from './types.js';
import { infoOf } from './views.js';

/** A truth counts as fresh from when it is under the first age, in ms, until it is over the second. Its age is a sawtooth. */
const [FRESH, STALE] = [350, 600];

function snapshotOf(car: CarState, teleport: boolean): CarSnapshot {
  return {
    time: car.tick * TICK_MS,
    position: { x: car.x, y: 0, z: car.z },
    velocity: { x: car.vx, y: 0, z: car.vz },
    rotation: car.heading,
    angularVelocity: car.spin,
    teleport,
    data: { steer: car.steer, twin: car.twin, seeThrough: car.seeThrough },
  };
}

/** The other cars: it turns states into events for the demo, and measures what the demo draws. */
export class Rivals {
  readonly drawn = new Map<string, Vec3>();
  readonly meter = new ErrorTotals();
  readonly #latest = new Map<string, CarState>();
  #paths = new Map<string, CarPath>();
  readonly #fresh = new WeakSet<CarPath>();
  readonly #baseline = createRemotes({ predictor: straightLine() });
  #drawTime = 0;

  constructor(private readonly events: Emitter) {}

  /** Takes the whole field, so a car that is missing has left. */
  receive(cars: readonly CarState[], arrivedAt: number): void {
    for (const id of this.#latest.keys()) {
      if (cars.some((car) => car.id === id)) continue;
      this.#latest.delete(id);
      this.drawn.delete(id);
      this.#baseline.remove(id);
      this.events.emit('leave', id);
    }
    for (const car of cars) {
      const before = this.#latest.get(car.id);
      if (before && car.tick <= before.tick) continue;
      this.#latest.set(car.id, car);
      if (!before) this.events.emit('join', infoOf(car));
      const snapshot = snapshotOf(car, car.resets !== before?.resets);
      this.#baseline.receive(car.id, snapshot, arrivedAt);
      this.events.emit('snapshot', car.id, snapshot);
    }
  }

  receiveTruth(cars: readonly { id: string; samples: TruthSample[] }[]): void {
    const before = this.#paths;
    this.#paths = new Map();
    for (const { id, samples } of cars) {
      const path = before.get(id) ?? createCarPath();
      extendPath(path, samples);
      this.#paths.set(id, path);
    }
    this.meter.settle(this.#drawTime);
  }

  update(drawTime: number): void {
    this.#drawTime = drawTime;
    this.#baseline.update(drawTime);
  }

  reportDrawn(id: string, { x, y, z }: Readonly<Vec3>): void {
    const car = this.#latest.get(id);
    const extrapolated = this.#baseline.pose(id)?.position;
    if (!car || !extrapolated) return;
    const drawn = { x, y, z };
    this.drawn.set(id, drawn);
    const path = this.#paths.get(id);
    if (path)
      this.meter.add({ path, time: this.#drawTime, drawn, straightLine: { ...extrapolated }, resets: car.resets });
  }

  truePose(id: string): TruePose | undefined {
    const path = this.#paths.get(id);
    return path && truePoseAt(path, this.#drawTime);
  }

  /** A ghost that trailed by a tenth of a second would show metres of error that are not there. */
  ghostPose(id: string): TruePose | undefined {
    const [path, truth] = [this.#paths.get(id), this.truePose(id)];
    if (!path || !truth || truth.age === 0) return truth;
    if (truth.age < FRESH) this.#fresh.add(path);
    if (truth.age > STALE) this.#fresh.delete(path);
    const [drawn, miss] = [this.drawn.get(id), this.meter.misses.get(path)];
    if (!drawn || !miss || !this.#fresh.has(path)) return truth;
    const heading = truth.heading + ((this.#latest.get(id)?.spin ?? 0) * truth.age) / 1000;
    return { position: { x: drawn.x + miss.x, y: 0, z: drawn.z + miss.z }, heading, age: 0 };
  }
}
