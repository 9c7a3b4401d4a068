import type { EntityId } from '@ghostline/core';
import {
  type Adapter,
  type BaseGhosts,
  type BaseInterpolatedGhosts,
  createAdapter,
  createInterpolatedAdapter,
  type Engine,
  type GhostsOptions,
  type InterpolatedGhostsOptions,
} from '@ghostline/core/adapter';
import { checkBindOptions, demand } from '@ghostline/core/internal/check';
import { type InstancedMesh, Object3D } from 'three';
import { isRapierBody, type RapierBody } from './rapier-body.js';
import { instanceWriter, objectWriter } from './writers.js';

/** The options of `bind`. */
export interface BindOptions {
  /** The index of the one instance of an `InstancedMesh` to move. Default: none, so the object itself moves. */
  instance?: number;
  /** `false` leaves the rotation alone, as for a name tag. Default: true. */
  rotation?: boolean;
}

/** Remote entities, and the objects that follow them. */
export interface Ghosts<Data = unknown> extends BaseGhosts<Data> {
  /** From the entity's first snapshot on, `update` gives the object its world pose. The scale is left alone. */
  bind(id: EntityId, object: Object3D, options?: BindOptions): void;
  /** Leaves an object, with all its instances or just the one given, where it is. Gives a Rapier body back, at rest. */
  unbind(object: Object3D | RapierBody, options?: Pick<BindOptions, 'instance'>): void;
}

/** Remote entities that are only interpolated, and the objects that follow them. */
export interface InterpolatedGhosts<Data = unknown>
  extends BaseInterpolatedGhosts<Data>,
    Pick<Ghosts, 'bind' | 'unbind'> {}

const engine = (): Engine<Object3D> => ({
  now: () => performance.now(),
  parentOf: (object) => object.parent,
  up: Object3D.DEFAULT_UP,
});

function checkBinding(verb: string, object: Object3D, options: BindOptions): void {
  demand(object?.isObject3D === true, `the object to ${verb}`, 'an Object3D', object);
  const count = (object as InstancedMesh).instanceMatrix?.count ?? 0;
  checkBindOptions(verb, options, { count, of: 'an InstancedMesh' });
}

function withBindings<Data, Base>(adapter: Adapter<Object3D, Data, Base>): Base & Pick<Ghosts, 'bind' | 'unbind'> {
  return {
    ...adapter.ghosts,
    bind(id: EntityId, object: Object3D, options: BindOptions = {}): void {
      demand(!isRapierBody(object), 'the object to bind', 'an Object3D (a Rapier body goes to bindBody)', object);
      checkBinding('bind', object, options);
      const { instance, rotation = true } = options;
      const write =
        instance === undefined
          ? objectWriter(object, rotation, adapter.side)
          : instanceWriter(object as InstancedMesh, instance, rotation, adapter.side);
      adapter.bind(id, object, write, instance);
    },
    unbind(object: Object3D | RapierBody, options: BindOptions = {}): void {
      if (isRapierBody(object)) checkBindOptions('unbind', options);
      else checkBinding('unbind', object, options);
      adapter.unbind(object as Object3D, options.instance);
    },
  };
}

/**
 * Makes the remote entities of one scene, each drawn where it is now. Call its `update` once a frame, before rendering.
 *
 * @example
 * const ghosts = createGhosts({ latency: 50 });
 * ghosts.bind('ann', car);
 * ghosts.receive('ann', { position: [3, 0, 40] }); // for each snapshot
 * ghosts.update(); // in each frame
 */
export function createGhosts<Data = unknown>(options?: GhostsOptions): Ghosts<Data> {
  return withBindings(createAdapter<Object3D, Data>(engine(), options));
}

/**
 * As `createGhosts`, with interpolation and nothing else: entities are drawn a little in the past, and the download is
 * far smaller.
 *
 * @example
 * const ghosts = createInterpolatedGhosts();
 * ghosts.bind('ann', car);
 */
export function createInterpolatedGhosts<Data = unknown>(
  options?: InterpolatedGhostsOptions,
): InterpolatedGhosts<Data> {
  return withBindings(createInterpolatedAdapter<Object3D, Data>(engine(), options));
}
