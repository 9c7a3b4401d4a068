import { A_FUNCTION, checkOptions, isObject, type Rule } from '../check.js';
import { cross, normalize, type Vec3, vec3 } from '../math/vector.js';
import { createInterpolator, createRemotes, interpolatorRules, remotesRules } from '../presets.js';
import { axesOf } from '../remotes/world.js';
import type { InterpolatorOptions, RemotesOptions } from '../types/options.js';
import type { EntityId, Interpolator, Receipt, Remotes, Snapshot } from '../types/remotes.js';
import { type Bindings, type BindingTable, createBindings } from './bindings.js';
import { createTimeline, type Frame, type TimeOptions } from './timeline.js';

/** The options of `createGhosts`: those of `createRemotes`, and where the time comes from. */
export interface GhostsOptions extends RemotesOptions, TimeOptions {}

/** The options of `createInterpolatedGhosts`: those of `createInterpolator`, and where the time comes from. */
export interface InterpolatedGhostsOptions extends InterpolatorOptions, TimeOptions {}

/** What `createInterpolatedGhosts` gives in every engine, before the engine's own `bind` and `unbind`. */
export interface BaseInterpolatedGhosts<Data = unknown>
  extends Omit<Interpolator<Data>, 'receive' | 'update' | 'remove' | 'clear'> {
  /** Takes a snapshot that has just arrived. The first creates the entity. Never throws on network data. */
  receive(id: EntityId, snapshot: Snapshot<Data>): Receipt;
  /** Moves every pose, and every bound object, to the draw time. */
  update(): void;
  /** Forgets an entity and unbinds its objects, which stay where they are. A late snapshot does not bring it back. */
  remove(id: EntityId): void;
  /** Removes every entity and unbinds every object. Any routes stay: `routes.clear()` forgets those. */
  clear(): void;
  /** As `clear`, and also forgets any routes, unless they came in through the `routes` option. */
  dispose(): void;
}

/** What `createGhosts` gives in every engine, before the engine's own `bind` and `unbind`. */
export interface BaseGhosts<Data = unknown>
  extends Omit<BaseInterpolatedGhosts<Data>, 'configure'>,
    Pick<Remotes<Data>, 'configure' | 'routes' | 'predictSpawn'> {}

/** What an adapter tells of its engine. */
export interface Engine<Target> {
  /** The local time in ms, such as `performance.now()`. */
  now(): number;
  /** The object whose transform carries this one. */
  parentOf(target: Target): Target | null | undefined;
  /** What users pass the options to, for error messages. Default: `'createGhosts'` or `'createInterpolatedGhosts'`. */
  owner?: string;
  /** The engine's up, for users who give none. */
  up?: RemotesOptions['up'];
  /** The engine's forward, for users who give neither axis. */
  forward?: RemotesOptions['forward'];
}

/** Remote entities, with the table of the objects that follow them. */
export interface Adapter<Target, Data = unknown, Ghosts = BaseGhosts<Data>> extends Bindings<Target, Data> {
  /** What to give the user, with the engine's own `bind` and `unbind` added. */
  readonly ghosts: Ghosts;
  /** The unit axis across `up` and `forward`. A mirrored parent must reverse one axis: reverse this, to spare those. */
  readonly side: Readonly<Vec3>;
}

/** Ghosts carry their `Internals` under this key, for Ghostline's own adapters. */
export const INTERNALS: unique symbol = Symbol();

export type Internals<Target, Data = unknown> = [
  bindings: BindingTable<Target, Data>,
  side: Readonly<Vec3>,
  frame: Readonly<Frame>,
  /** The ids whose spawn has been drawn. */
  spawned: ReadonlySet<string>,
];

const TIME_RULES: Record<keyof TimeOptions, Rule> = {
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

/** Gives either kind of remotes a clock and bindings. */
function adapt<Target, Data, Kind extends Interpolator<Data>>(
  engine: Engine<Target>,
  options: InterpolatedGhostsOptions,
  create: (options: InterpolatorOptions) => Kind,
): Adapter<Target, Data, Kind & BaseInterpolatedGhosts<Data>> {
  const { clock, drawTime, up, forward, ...rest } = options;
  // The engine's forward goes with the engine's up: beside another, it may not lie in the ground plane.
  const axes = up ? { up, forward } : { up: engine.up, forward: forward ?? engine.forward };
  const spawned = new Set<string>();
  function onSpawn(id: string): void {
    spawned.add(id);
    options.onSpawn?.(id);
  }
  function onDespawn(id: string): void {
    spawned.delete(id);
    options.onDespawn?.(id);
    bindings.remove(id);
  }
  const remotes = create({ ...rest, ...axes, onSpawn, onDespawn });
  const frame: Frame = { time: 0 };
  const timeline = createTimeline(remotes, () => engine.now(), frame, options);
  const bindings = createBindings<Target, Data>(remotes.pose, (target) => engine.parentOf(target));
  const side = sideOf(axesOf(axes));

  function clear(): void {
    remotes.clear();
    bindings.clear();
  }

  return {
    ghosts: {
      ...remotes,
      ...{ [INTERNALS]: [bindings, side, frame, spawned] satisfies Internals<Target, Data> },
      ...timeline,
      update(): void {
        timeline.update();
        bindings.writeAll();
      },
      remove(id: EntityId): void {
        remotes.remove(id);
        bindings.remove(id);
      },
      clear,
      dispose: clear,
    },
    bind: bindings.bind,
    unbind: bindings.unbind,
    side,
  };
}

/**
 * The part of an engine adapter that needs no engine: `createRemotes`, the time, and the table of bound objects.
 *
 * @example
 * const adapter = createAdapter<HTMLElement>({ now: () => performance.now(), parentOf: () => null, up: [0, 0, 1] });
 * const marker = document.createElement('div');
 * adapter.bind('rival', marker, ({ position }) => {
 *   marker.style.translate = `${position.x}px ${position.y}px`;
 * });
 * adapter.ghosts.update(); // in each frame
 */
export function createAdapter<Target, Data = unknown>(
  engine: Engine<Target>,
  options: GhostsOptions = {},
): Adapter<Target, Data> {
  checkOptions(engine.owner ?? 'createGhosts', options, { ...remotesRules(), ...TIME_RULES });
  const adapter = adapt<Target, Data, Remotes<Data>>(engine, options, createRemotes);
  const { clear, routes } = adapter.ghosts;
  adapter.ghosts.dispose = (): void => {
    clear();
    if (!options.routes) routes.clear();
  };
  return adapter;
}

/**
 * As `createAdapter`, over `createInterpolator`.
 *
 * @example
 * const adapter = createInterpolatedAdapter<HTMLElement>({ now: () => performance.now(), parentOf: () => null });
 */
export function createInterpolatedAdapter<Target, Data = unknown>(
  engine: Engine<Target>,
  options: InterpolatedGhostsOptions = {},
): Adapter<Target, Data, BaseInterpolatedGhosts<Data>> {
  checkOptions(engine.owner ?? 'createInterpolatedGhosts', options, { ...interpolatorRules(), ...TIME_RULES });
  return adapt<Target, Data, Interpolator<Data>>(engine, options, createInterpolator);
}
