import { demand, demandVector } from '../check.js';
import { motion } from '../math/motion.js';
import { quat } from '../math/quaternion.js';
import { centred, modulo } from '../math/scalar.js';
import { dot, normalize, type Vec3, type VectorLike, vec3 } from '../math/vector.js';
import { createRoutes } from '../predictors/route-memory/store/routes.js';
import type { Correction } from '../types/convergence.js';
import type { RemotesOptions } from '../types/options.js';
import type { Routes } from '../types/routes.js';

// Every host has a console, but core's types know of no host.
declare const console: { warn(message: string): void };

function directionOf(name: string, value: VectorLike): Vec3 {
  const direction = demandVector(name, value);
  normalize(direction, direction);
  return direction;
}

/** The options' axes or their defaults, of unit length. */
export function axesOf(options: Pick<RemotesOptions, 'up' | 'forward'>): { up: Vec3; forward: Vec3 } {
  const up = directionOf('up', options.up ?? [0, 1, 0]);
  const forward = directionOf('forward', options.forward ?? (Math.abs(up.z) > 0.7 ? vec3(1, 0, 0) : vec3(0, 0, 1)));
  const isAcross = Math.abs(dot(up, forward)) < 0.99;
  demand(isAcross, 'the option "forward" of createRemotes', 'a direction across "up"', options.forward);
  return { up, forward };
}

/** What all the entities of one `Remotes` share. */
export class World {
  readonly up: Vec3;
  readonly forward: Vec3;
  readonly routes: Routes;
  readonly latency: RemotesOptions['latency'];
  /** Serves each entity in turn, with the rotation that was being drawn beside it. */
  readonly correction: Correction = {
    time: 0,
    from: motion(),
    to: undefined as never,
    age: 0,
    interval: 0,
    agility: 0,
    peakAgility: 0,
    urgency: 0,
  };
  readonly fromRotation = quat();
  readonly #wraps: { axis: keyof Vec3; low: number; size: number }[];
  readonly #onWarning: (message: string) => void;
  readonly #warned = new Set<string>();

  constructor(options: RemotesOptions) {
    const { routes, latency, wrap, onWarning } = options;
    ({ up: this.up, forward: this.forward } = axesOf(options));
    this.routes = routes ?? createRoutes();
    this.latency = latency;
    this.#wraps = (['x', 'y', 'z'] as const).flatMap((axis) => {
      const range = wrap?.[axis];
      return range ? { axis, low: range[0], size: range[1] - range[0] } : [];
    });
    this.#onWarning = onWarning ?? ((message) => console.warn(message));
  }

  hasWarned(cause: string): boolean {
    return this.#warned.has(cause);
  }

  readonly warn = (cause: string, message: string): void => {
    if (this.#warned.has(cause)) return;
    this.#warned.add(cause);
    this.#onWarning(`Ghostline: ${message}`);
  };

  latencyOf(id: string): number {
    const latency = typeof this.latency === 'function' ? this.latency(id) : (this.latency ?? 0);
    if (typeof latency === 'number' && latency >= 0 && latency < 1e9) return latency;
    this.warn('latency', `the "latency" function must return ms, 0 or more, but gave ${String(latency)}. Using 0.`);
    return 0;
  }

  /** Moves `position` by whole widths of the world to lie nearest to `near`. */
  unwrap(position: Vec3, near: Vec3): void {
    for (const { axis, size } of this.#wraps) position[axis] = near[axis] + centred(position[axis] - near[axis], size);
  }

  wrap(position: Vec3): void {
    for (let i = 0; i < this.#wraps.length; i++) {
      const { axis, low, size } = this.#wraps[i];
      position[axis] = low + modulo(position[axis] - low, size);
    }
  }
}
