import { createPredictedWorld, createRemotes, type Predictor } from '@ghostline/core';
import { TICK_LENGTH } from '@ghostline/example-rapier';
import { type Client, type Placement, SNAP_DISTANCE } from './client.js';
import { PLAYER, RIVAL } from './recording.js';

export interface Settings {
  smoothing?: number;
  radius?: number;
  /** For the far bodies. */
  predictor?: Predictor;
}

export const ghostline =
  ({ predictor, ...settings }: Settings = {}): Client =>
  ({ start, frames }, { save, restore, step }) => {
    const remotes = createRemotes({ predictor });
    const world = createPredictedWorld({
      remotes,
      playerId: PLAYER,
      state: start,
      tickLength: TICK_LENGTH,
      snapDistance: SNAP_DISTANCE,
      save,
      restore,
      step,
      ...settings,
    });
    function read(id: string): Placement {
      // A far body has no pose until the first state after the start.
      const { position, rotation } = remotes.pose(id) ?? start.bodies[id];
      return { position: { ...position }, rotation: { ...rotation } };
    }
    return frames.map(({ drawTime, arrivals, inputs }) => {
      for (const { state, arrivedAt } of arrivals) world.reconcile(state, arrivedAt);
      for (const input of inputs) world.advance(input);
      remotes.update(drawTime);
      return { player: read(PLAYER), rival: read(RIVAL), ball: read('ball') };
    });
  };
