import { A_DURATION, demand, demandVector, show } from '../check.js';
import { dot, normalize, type Vec3, type VectorLike, vec3 } from '../math/vector.js';
import { Wrapping } from '../math/wrapping.js';
import type { RemotesOptions } from '../types/options.js';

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
  demand(Math.abs(dot(up, forward)) < 0.99, 'the option "forward"', 'a direction across "up"', options.forward);
  return { up, forward };
}

/** What all the entities of one game world share. */
export interface World {
  readonly up: Vec3;
  readonly forward: Vec3;
  readonly wrapping: Wrapping;
  /** The ms in one unit of a snapshot's time, and those that its velocity is per. */
  readonly timeUnit: number;
  readonly velocityUnit: number;
  /** Tells the developer of a fault in the set-up, once per cause. */
  warn(cause: string, message: string): void;
  /** What it has told, by cause. */
  readonly warned: ReadonlyMap<string, string>;
  /** The one-way delay from an entity's sender, in ms, if the game has stated one. */
  latencyOf(id: string): number | undefined;
}

export function createWorld(options: RemotesOptions): World {
  const { latency, wrap, timeUnit = 1, velocityUnit = 1000, onWarning = (message) => console.warn(message) } = options;
  const warned = new Map<string, string>();

  function warn(cause: string, message: string): void {
    if (warned.has(cause)) return;
    warned.set(cause, message);
    onWarning(`Ghostline: ${message}`);
  }

  function latencyOf(id: string): number | undefined {
    if (typeof latency !== 'function') return latency;
    const [isDuration, takes] = A_DURATION;
    const given = latency(id);
    if (isDuration(given)) return given;
    warn('latency', `the "latency" function must return ${takes}, but gave ${show(given)}. Using 0.`);
    return 0;
  }

  return { ...axesOf(options), wrapping: new Wrapping(wrap), timeUnit, velocityUnit, warn, warned, latencyOf };
}
