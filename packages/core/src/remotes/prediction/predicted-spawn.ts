import { A_POSITIVE_NUMBER, checkOptions, demand } from '../../check.js';
import { DrawTimeline } from '../../timing/index.js';
import type { EntityId, Pose, PredictSpawnOptions, Snapshot } from '../../types/remotes.js';
import { Entity } from '../entity.js';
import type { Kernel } from '../kernel.js';
import { createObservation } from '../observation.js';
import { FIELD_TAKES, readSnapshot } from '../validate.js';

/** Overrides an id with a stand-in, which has had the given snapshot with no latency, until the id has one of its own. */
export function predictSpawn<Data>(
  { remotes, entities, context }: Kernel<Data>,
  id: EntityId,
  snapshot: Snapshot<Data>,
  options: PredictSpawnOptions = {},
): void {
  checkOptions('predictSpawn', options, { timeout: A_POSITIVE_NUMBER });
  const { timeout = 1000 } = options;
  const start = createObservation();
  const fault = readSnapshot(start, snapshot, context.world);
  if (fault) demand(false, `"${fault}" in a predicted spawn`, FIELD_TAKES[fault], snapshot?.[fault as keyof Snapshot]);
  demand(!entities.find(id), 'the id of a predicted spawn', 'one that is not in use', id);
  // The server's is to be drawn at the present too, or it would be pulled back by the delay.
  remotes.configure(id, { delay: 0 });

  const standIn = new Entity(
    String(id),
    { ...context, world: { ...context.world, latencyOf: () => undefined } },
    -Infinity,
  );
  const timeline = new DrawTimeline();
  standIn.configure(entities.optionsOf(String(id)), timeline.drawTime);
  remotes.override(id, (drawTime) => {
    if (standIn.stream.isEmpty)
      standIn.stream.receive(Object.assign(start, { time: drawTime }), snapshot, drawTime, timeline);
    if (!entities.find(id)?.stream.isEmpty || drawTime - standIn.stream.firstTime > timeout) return undefined;
    timeline.draw(drawTime);
    standIn.update(timeline);
    return standIn.pose as Pose<Data>;
  });
}
