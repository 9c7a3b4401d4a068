import { A_FUNCTION, checkOptions, isObject, type Rule } from '../check.js';
import { cross, normalize, type Vec3, vec3 } from '../math/vector.js';
import { REMOTES_RULES } from '../remotes/options.js';
import { createRemotes } from '../remotes/remotes.js';
import { axesOf } from '../remotes/world.js';
import type { RemotesOptions } from '../types/options.js';
import type { EntityId, Receipt, Remotes, Snapshot } from '../types/remotes.js';
import { type Bindings, type BindingTable, createBindings } from './bindings.js';
import { createTimeline, type TimeOptions } from './timeline.js';

export interface GhostsOptions extends RemotesOptions, TimeOptions {}

/** What `createGhosts` gives in every engine, before the engine's own `bind` and `unbind`. */
export interface BaseGhosts<Data = unknown> extends Omit<Remotes<Data>, 'receive' | 'update' | 'remove' | 'clear'> {
  /** Takes a snapshot that has just arrived. The first creates the entity. Never throws on network data. */
  receive(id: EntityId, snapshot: Snapshot<Data>): Receipt;
  /** Moves every pose, and every bound object, to the draw time. */
  update(): void;
  /** Forgets an entity and unbinds its objects, which stay where they are. A late snapshot does not bring it back. */
  remove(id: EntityId): void;
  /** Removes every entity and unbinds every object. The routes stay: `routes.clear()` forgets those. */
  clear(): void;
  /** As `clear`, and also forgets the routes, unless they came in through the `routes` option. */
  dispose(): void;
}

/** What an adapter tells of its engine. */
export interface Engine<Target> {
  /** The local time in ms, such as `performance.now()`. */
  now(): number;
  /** The object whose transform carries this one. */
  parentOf(target: Target): Target | null | undefined;
  /** What users pass the options to, for error messages. Default: `'createGhosts'`. */
  owner?: string;
  /** The engine's axes, for users who give neither. */
  up?: RemotesOptions['up'];
  forward?: RemotesOptions['forward'];
}

export interface Adapter<Target, Data = unknown> extends Bindings<Target, Data> {
  readonly ghosts: BaseGhosts<Data>;
  /** The unit axis across `up` and `forward`. A mirrored parent must reverse one axis: reverse this, to spare those. */
  readonly side: Readonly<Vec3>;
}

/** Ghosts carry their `Internals` under this key, for `bindInstances`, which as a method would be in every bundle. */
export const INTERNALS: unique symbol = Symbol();

export type Internals<Target, Data = unknown> = [bindings: BindingTable<Target, Data>, side: Readonly<Vec3>];

const GHOSTS_RULES: Record<keyof GhostsOptions, Rule> = {
  ...REMOTES_RULES,
  clock: [
    (value) => typeof value === 'function' || (isObject(value) && typeof value.sharedTime === 'function'),
    'a clock from createClock(), or a function that tells the shared time',
  ],
  drawTime: A_FUNCTION,
};

function sideOf({ up, forward }: Record<'up' | 'forward', Vec3>): Vec3 {
  const side = vec3();
  cross(side, up, forward);
  normalize(side, side);
  return side;
}

/** The part of an engine adapter that needs no engine: the time, and the table of bound objects. */
export function createAdapter<Target, Data = unknown>(
  engine: Engine<Target>,
  options: GhostsOptions = {},
): Adapter<Target, Data> {
  checkOptions(engine.owner ?? 'createGhosts', options, GHOSTS_RULES);
  const { clock, drawTime, up, forward, ...rest } = options;
  // The engine's forward goes with the engine's up: beside another, it may not lie in the ground plane.
  const axes = up ? { up, forward } : { up: engine.up, forward: forward ?? engine.forward };
  const remotes = createRemotes<Data>({ ...rest, ...axes });
  const timeline = createTimeline(remotes, () => engine.now(), { clock, drawTime });
  const bindings = createBindings<Target, Data>(remotes.pose, (target) => engine.parentOf(target));
  const side = sideOf(axesOf(axes));

  function clear(): void {
    remotes.clear();
    bindings.clear();
  }

  return {
    ghosts: {
      ...remotes,
      ...{ [INTERNALS]: [bindings, side] satisfies Internals<Target, Data> },
      receive: timeline.receive,
      shownTime: timeline.shownTime,
      update(): void {
        timeline.update();
        bindings.writeAll();
      },
      remove(id: EntityId): void {
        remotes.remove(id);
        bindings.remove(id);
      },
      clear,
      dispose(): void {
        clear();
        if (!options.routes) remotes.routes.clear();
      },
    },
    bind: bindings.bind,
    unbind: bindings.unbind,
    side,
  };
}
