import type { EntityId } from '@ghostline/core';
import { type BaseGhosts, createAdapter, type GhostsOptions } from '@ghostline/core/adapter';
import { checkBindOptions, demand } from '@ghostline/core/internal/check';
import { type InstancedMesh, Object3D } from 'three';
import { instanceWriter, objectWriter } from './writers.js';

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
  /** Leaves one instance where it is or, with none given, the object and all its instances. */
  unbind(object: Object3D, options?: Pick<BindOptions, 'instance'>): void;
}

function checkBinding(verb: string, object: Object3D, options: BindOptions): void {
  demand(object?.isObject3D === true, `the object to ${verb}`, 'an Object3D', object);
  const count = (object as InstancedMesh).instanceMatrix?.count ?? 0;
  checkBindOptions(verb, options, { count, of: 'an InstancedMesh' });
}

/** Makes the remote entities of one scene. Call its `update` once a frame, before rendering. */
export function createGhosts<Data = unknown>(options?: GhostsOptions): Ghosts<Data> {
  const adapter = createAdapter<Object3D, Data>(
    { now: () => performance.now(), parentOf: (object) => object.parent, up: Object3D.DEFAULT_UP },
    options,
  );
  return {
    ...adapter.ghosts,
    bind(id: EntityId, object: Object3D, options: BindOptions = {}): void {
      checkBinding('bind', object, options);
      const { instance, rotation = true } = options;
      const write =
        instance === undefined
          ? objectWriter(object, rotation, adapter.side)
          : instanceWriter(object as InstancedMesh, instance, rotation, adapter.side);
      adapter.bind(id, object, write, instance);
    },
    unbind(object: Object3D, options: BindOptions = {}): void {
      checkBinding('unbind', object, options);
      adapter.unbind(object, options.instance);
    },
  };
}
