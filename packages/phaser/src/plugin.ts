import type { EntityId, EntityOptions, PredictSpawnOptions, Routes, Snapshot } from '@ghostline/core';
import { type Adapter, type BaseGhosts, createAdapter, type Engine, type GhostsOptions } from '@ghostline/core/adapter';
import { BaseGhostsPlugin } from './base-plugin.js';
import type { Movable } from './movable.js';
import { type Snapshot2D, toSnapshot } from './snapshot.js';

declare global {
  namespace Phaser {
    interface Scene {
      /** The Scene's remote entities, if `GhostsPlugin` is installed with the mapping `'ghosts'`. */
      ghosts: GhostsPlugin;
    }
  }
}

/**
 * A Scene's remote entities, each drawn where it is now, and the Game Objects that follow them.
 *
 * @example
 * new Phaser.Game({ plugins: { scene: [{ key: 'GhostsPlugin', plugin: GhostsPlugin, mapping: 'ghosts' }] } });
 */
export class GhostsPlugin<Data = unknown>
  extends BaseGhostsPlugin<Data, GhostsOptions, BaseGhosts<Data>>
  implements BaseGhosts<Data>
{
  /** Changes the options of every entity. */
  configure(options: EntityOptions): void;
  /** Changes the options of one entity. */
  configure(id: EntityId, options: EntityOptions): void;
  configure(first: EntityId | EntityOptions, second?: EntityOptions): void {
    this.adapter.ghosts.configure(first as EntityId, second as EntityOptions);
  }

  /** Draws what the player has just fired, at once, until the server's first snapshot of that id takes over. */
  predictSpawn(id: EntityId, snapshot: Snapshot2D<Data> | Snapshot<Data>, options?: PredictSpawnOptions): void {
    this.adapter.ghosts.predictSpawn(id, toSnapshot(snapshot), options);
  }

  /** What has been learned of where entities go. */
  get routes(): Routes {
    return this.adapter.ghosts.routes;
  }

  protected createAdapter(engine: Engine<Movable>, options?: GhostsOptions): Adapter<Movable, Data> {
    return createAdapter(engine, options);
  }
}
