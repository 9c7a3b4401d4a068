import { createRemotes, type EntityId, type Pose, type Receipt, type Snapshot } from '@ghostline/core';
import type { SetStage } from './stage.js';

/** No engine: each pose is looked up and read. */
export const readPoses: SetStage = ({ clock, ...options }, ids) => {
  const now = clock as () => number;
  const remotes = createRemotes(options);
  const xs = new Float64Array(ids.length);
  return {
    receive: (id: EntityId, snapshot: Snapshot): Receipt => remotes.receive(id, snapshot, now()),
    update(): void {
      remotes.update(now());
      for (let i = 0; i < ids.length; i++) xs[i] = (remotes.pose(ids[i]) as Pose).position.x;
    },
    drawnX: (index: number): number => xs[index],
  };
};
