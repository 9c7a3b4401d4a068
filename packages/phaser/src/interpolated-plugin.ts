import type { EntityId, InterpolatorEntityOptions } from '@ghostline/core';
import {
  type Adapter,
  type BaseInterpolatedGhosts,
  createInterpolatedAdapter,
  type Engine,
  type InterpolatedGhostsOptions,
} from '@ghostline/core/adapter';
import { BaseGhostsPlugin } from './base-plugin.js';
import type { Movable } from './movable.js';

/**
 * As `GhostsPlugin`, with interpolation and nothing else: entities are drawn a little in the past, and the download is
 * far smaller.
 *
 * @example
 * new Phaser.Game({ plugins: { scene: [{ key: 'GhostsPlugin', plugin: InterpolatedGhostsPlugin, mapping: 'ghosts' }] } });
 */
export class InterpolatedGhostsPlugin<Data = unknown>
  extends BaseGhostsPlugin<Data, InterpolatedGhostsOptions, BaseInterpolatedGhosts<Data>>
  implements BaseInterpolatedGhosts<Data>
{
  /** Changes the options of every entity. */
  configure(options: InterpolatorEntityOptions): void;
  /** Changes the options of one entity. */
  configure(id: EntityId, options: InterpolatorEntityOptions): void;
  configure(first: EntityId | InterpolatorEntityOptions, second?: InterpolatorEntityOptions): void {
    this.adapter.ghosts.configure(first as EntityId, second as InterpolatorEntityOptions);
  }

  protected createAdapter(
    engine: Engine<Movable>,
    options?: InterpolatedGhostsOptions,
  ): Adapter<Movable, Data, BaseInterpolatedGhosts<Data>> {
    return createInterpolatedAdapter(engine, options);
  }
}
